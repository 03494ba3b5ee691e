import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Input } from '../../../components/field.tsx';
import overlay from '../../../components/overlay.module.css';
import { matches } from '../../../../main/text/fold.ts';
import styles from './combobox.module.css';

export interface Completion {
  value: string;
  /** The value in plain words. It is shown in the field too, until the field is being edited. */
  label?: string;
  detail?: string;
  icon?: LucideIcon;
}

interface ComboboxProps {
  value: string;
  placeholder?: string;
  /** Names the list. */
  label: string;
  options: readonly Completion[];
  onType: (text: string) => void;
  onPick: (value: string) => void;
  'aria-label'?: string;
}

const mostShown = 50;

/** A text field that offers values as it is typed in, and takes any other too. */
export function Combobox({ value, label, options, onType, onPick, ...input }: ComboboxProps): ReactNode {
  const id = useId();
  const [list, setList] = useState<{ search: string; active: number }>();
  const shown = list
    ? options.filter((one) => matches(`${one.label ?? ''} ${one.value}`, list.search)).slice(0, mostShown)
    : [];
  const active = list && shown[list.active];
  const current = options.find((one) => one.value === (value || input.placeholder));
  const open = (): void => setList(list ?? { search: '', active: -1 });

  function pick(option: Completion): void {
    setList(undefined);
    onPick(option.value);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move)
      setList({
        search: list?.search ?? '',
        active: Math.min(Math.max((list?.active ?? -1) + move, 0), Math.max(shown.length - 1, 0)),
      });
    else if (event.key === 'Enter' && active) pick(active);
    else return;
    event.preventDefault();
  }

  return (
    <Popover.Root open={shown.length > 0} onOpenChange={() => setList(undefined)}>
      <Popover.Anchor className={styles.combobox}>
        <Input
          {...input}
          mono
          role="combobox"
          aria-autocomplete="list"
          aria-expanded={shown.length > 0}
          aria-controls={shown.length > 0 ? id : undefined}
          aria-activedescendant={active && `${id}-${list.active}`}
          value={value}
          onFocus={open}
          onClick={open}
          onBlur={() => setList(undefined)}
          onKeyDown={onKeyDown}
          onChange={({ target }) => {
            setList({ search: target.value, active: -1 });
            onType(target.value);
          }}
        />
        {current?.label && !list && (
          <span className={styles.meaning} data-default={!value} aria-hidden>
            {current.icon && <current.icon />}
            <span>{current.label}</span>
          </span>
        )}
      </Popover.Anchor>
      <Popover.Portal>
        <Popover.Content
          id={id}
          role="listbox"
          aria-label={label}
          className={clsx(overlay.menu, styles.completions)}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          // The focus stays in the field throughout, and its loss is what closes the list.
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onInteractOutside={(event) => event.preventDefault()}
          onMouseDown={(event) => event.preventDefault()}
        >
          {shown.map((option, index) => (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the field takes the keys
            <div
              key={option.value}
              id={`${id}-${index}`}
              ref={(element) =>
                option === active ? element?.scrollIntoView({ block: 'nearest' }) : undefined
              }
              role="option"
              aria-selected={option === active}
              className={overlay.item}
              data-selected={option === active}
              onClick={() => pick(option)}
            >
              {option.icon && <option.icon />}
              <span>
                {option.label ?? option.value} <small>{option.detail}</small>
              </span>
            </div>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
