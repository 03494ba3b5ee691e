import { clsx } from 'clsx';
import { Command } from 'cmdk';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { stepFamilies } from '../../../main/chain/step-traits.ts';
import overlay from '../../components/overlay.module.css';
import { StepTypeIcon, useStepTypes } from '../../components/steps/step-types.tsx';
import { matches } from '../../../main/text/fold.ts';
import { useEditor } from './context.ts';
import styles from './editor.module.css';
import { useStepActions } from './step-actions.ts';

function Types({ onPick }: { onPick: (type: string) => void }): ReactNode {
  const { t } = useTranslation(['editor', 'common']);
  const describe = useStepTypes();
  const [search, setSearch] = useState('');
  const [showsOthers, setShowsOthers] = useState(false);
  const { forms } = useEditor();
  const all = Object.keys(forms.types);
  const byName = all.filter((type) => matches(`${describe(type).name} ${type}`, search));
  const found =
    byName.length > 0 ? byName : all.filter((type) => matches(describe(type).description, search));
  const everyday = all.filter((type) => forms.types[type]?.usual ?? forms.types[type]?.everyday);
  const rest = search ? found : all.filter((type) => showsOthers && !everyday.includes(type));

  const itemOf = (type: string): ReactNode => (
    <Command.Item key={type} value={type} className={overlay.item} onSelect={() => onPick(type)}>
      <StepTypeIcon type={type} />
      <span className={styles.twoLines}>
        {describe(type).name} <small>{describe(type).description}</small>
      </span>
    </Command.Item>
  );
  return (
    <Command label={t('steps.findType')} shouldFilter={false} loop>
      <Command.Input placeholder={t('steps.findType')} value={search} onValueChange={setSearch} />
      <Command.List label={t('steps.types')}>
        {!search && (
          <Command.Group>
            {!showsOthers && everyday.map(itemOf)}
            <Command.Item value="more" className={overlay.item} onSelect={() => setShowsOthers(!showsOthers)}>
              {showsOthers ? <ChevronLeft /> : <ChevronRight />}
              {showsOthers
                ? t('steps.commonTypes')
                : t('steps.moreTypes', { total: all.length - everyday.length })}
            </Command.Item>
          </Command.Group>
        )}
        {stepFamilies.map((family) => {
          const types = rest.filter((type) => forms.types[type]?.family === family);
          return types.length === 0 ? null : (
            <Command.Group key={family} heading={t(`families.${family}`)}>
              {types.map(itemOf)}
            </Command.Group>
          );
        })}
      </Command.List>
      {found.length === 0 && <p className={overlay.nothing}>{t('common:nothingFound')}</p>}
    </Command>
  );
}

interface AddStepProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  children: ReactElement;
}

/** The types of step, under the button that is its child. */
export function AddStep({ open, onOpenChange, children }: AddStepProps): ReactNode {
  const { t } = useTranslation('editor');
  const { add } = useStepActions();
  const hasAdded = useRef(false);
  return (
    <Popover.Root open={open} onOpenChange={onOpenChange}>
      <Popover.Trigger asChild>{children}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className={clsx(overlay.picker, styles.types)}
          aria-label={t('steps.add')}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={(event) => {
            // The new step's title takes the focus instead.
            if (hasAdded.current) event.preventDefault();
            hasAdded.current = false;
          }}
        >
          <Types
            onPick={(type) => {
              hasAdded.current = true;
              onOpenChange(false);
              add(type);
            }}
          />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
