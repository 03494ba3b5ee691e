import { Check, Ellipsis } from 'lucide-react';
import { ContextMenu as Context, DropdownMenu as Dropdown } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Command } from '../lib/commands.ts';
import { Keys } from './badge.tsx';
import { IconButton } from './button.tsx';
import styles from './overlay.module.css';

/** With `checked`, the item is one of a set of choices. */
export type MenuEntry = (Command & { checked?: boolean }) | 'separator';

function Entries({
  entries,
  parts,
}: {
  entries: readonly MenuEntry[];
  parts: typeof Dropdown | typeof Context;
}): ReactNode {
  return entries.map((entry, index) => {
    if (entry === 'separator') return <parts.Separator key={index} className={styles.separator} />;
    return (
      <parts.Item
        key={index}
        className={styles.item}
        data-danger={entry.danger}
        disabled={entry.disabled}
        // After the menu has handed the focus back, so that a dialog opened here can return it there.
        onSelect={() => setTimeout(entry.run)}
        {...(entry.checked !== undefined && { role: 'menuitemradio', 'aria-checked': entry.checked })}
      >
        {entry.icon && <entry.icon />}
        <span className={styles.label}>{entry.label}</span>
        {entry.shortcut && <Keys shortcut={entry.shortcut} />}
        {entry.checked && <Check />}
      </parts.Item>
    );
  });
}

interface MenuProps {
  entries: readonly MenuEntry[];
  align?: 'start' | 'end';
  /** The button that opens it. By default, three dots. */
  children?: ReactElement;
}

export function Menu({ entries, align = 'end', children }: MenuProps): ReactNode {
  const { t } = useTranslation();
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>
        {children ?? <IconButton icon={Ellipsis} label={t('moreActions')} />}
      </Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content className={styles.menu} align={align} sideOffset={4} collisionPadding={8}>
          <Entries entries={entries} parts={Dropdown} />
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}

export function ContextMenu({
  entries,
  children,
}: {
  entries: readonly MenuEntry[];
  children: ReactElement;
}): ReactNode {
  return (
    <Context.Root modal={false}>
      <Context.Trigger asChild>{children}</Context.Trigger>
      <Context.Portal>
        <Context.Content className={styles.menu} collisionPadding={8}>
          <Entries entries={entries} parts={Context} />
        </Context.Content>
      </Context.Portal>
    </Context.Root>
  );
}
