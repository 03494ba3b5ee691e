import { Command } from 'cmdk';
import { Check, Plus, type LucideIcon } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { foldText, matches } from '../../main/text/fold.ts';
import styles from './overlay.module.css';

interface PickerOption {
  value: string;
  label?: string;
  /** A second line, which is searched too. */
  hint?: string;
  detail?: string;
  icon?: LucideIcon;
  checked?: boolean;
}

interface PickerProps {
  /** Names the search field, and is its placeholder. */
  label: string;
  options: readonly PickerOption[];
  onPick: (value: string) => void;
  /** If given, text that is no option can be picked too, under this wording. */
  createLabel?: (text: string) => string;
  /** If given, the caller narrows the options to what is typed. */
  onSearch?: (text: string) => void;
  /** To open it from a command. */
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  children: ReactElement;
}

const mostShown = 100;

function Choices({
  label,
  options,
  onPick,
  createLabel,
  onSearch,
}: Omit<PickerProps, 'children'>): ReactNode {
  const { t } = useTranslation();
  const [search, setSearch] = useState('');
  const text = search.trim();
  const isExact = (option: PickerOption): boolean => foldText(option.value) === foldText(text);
  const shown = options
    .filter(
      (option) => onSearch || matches(`${option.label ?? ''} ${option.hint ?? ''} ${option.value}`, text),
    )
    .sort((left, right) => Number(isExact(right)) - Number(isExact(left)))
    .slice(0, mostShown);
  if (createLabel && text && !options.some(isExact))
    shown.push({ value: text, label: createLabel(text), icon: Plus });

  return (
    <Command label={label} shouldFilter={false} loop>
      <Command.Input
        placeholder={label}
        value={search}
        onValueChange={(typed) => {
          setSearch(typed);
          onSearch?.(typed);
        }}
      />
      <Command.List label={label}>
        {shown.map((option) => (
          <Command.Item
            key={option.value}
            value={option.value}
            className={styles.item}
            onSelect={() => onPick(option.value)}
          >
            {option.icon && <option.icon />}
            <span className={styles.label}>
              {option.label ?? option.value}
              {option.hint && <small>{option.hint}</small>}
            </span>
            {option.detail && <span className={styles.detail}>{option.detail}</span>}
            {option.checked && <Check />}
          </Command.Item>
        ))}
      </Command.List>
      {shown.length === 0 && (
        <p className={styles.nothing}>{t(createLabel ? 'typeToAdd' : 'nothingFound')}</p>
      )}
    </Command>
  );
}

/** A list to search and pick from, under the button that is its child. */
export function Picker({ children, open, onOpenChange, onPick, ...choices }: PickerProps): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const setOpen = onOpenChange ?? setIsOpen;
  return (
    <Popover.Root open={open ?? isOpen} onOpenChange={setOpen}>
      <Popover.Trigger asChild>{children}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className={styles.picker}
          aria-label={choices.label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          // A dialog around the picker would otherwise stop its list from scrolling.
          onWheel={(event) => event.stopPropagation()}
        >
          <Choices
            {...choices}
            onPick={(value) => {
              setOpen(false);
              onPick(value);
            }}
          />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
