import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Keys } from '../components/badge.tsx';
import { Dialog, showDialog } from '../components/dialog.tsx';
import { useCommandGroups } from '../lib/commands.ts';
import styles from './shell.module.css';

export function openShortcuts(): void {
  showDialog((close) => <ShortcutsDialog onClose={close} />);
}

/** Made from the commands that are bound now, so it cannot fall out of date. */
function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const lists = {
    heading: t('palette.lists'),
    commands: [
      { label: t('palette.move'), shortcut: 'arrowdown arrowup' },
      { label: t('open'), shortcut: 'enter' },
      { label: t('palette.mark'), shortcut: 'shift+arrowdown' },
      { label: t('palette.markAll'), shortcut: 'mod+a' },
    ],
  };
  const groups = [...useCommandGroups(), lists]
    .map(({ heading, commands }) => ({
      heading,
      bound: commands.flatMap(({ label, shortcut }) => (shortcut ? { label, shortcut } : [])),
    }))
    .filter(({ bound }) => bound.length > 0);

  return (
    <Dialog title={t('palette.shortcuts')} wide onClose={onClose}>
      <div className={styles.shortcuts}>
        {groups.map(({ heading, bound }, index) => (
          <div key={index}>
            <h3>{heading}</h3>
            {bound.map(({ label, shortcut }) => (
              <p key={shortcut}>
                {label} <Keys shortcut={shortcut} spoken />
              </p>
            ))}
          </div>
        ))}
      </div>
    </Dialog>
  );
}
