import { Command as Cmdk } from 'cmdk';
import { Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Keys } from '../components/badge.tsx';
import { Modal, showDialog } from '../components/dialog.tsx';
import overlay from '../components/overlay.module.css';
import { classNames } from '../lib/class-names.ts';
import { useCommandGroups } from '../lib/commands.ts';
import { matches } from '../lib/fold.ts';
import styles from './shell.module.css';

export function openPalette(): void {
  showDialog((close) => <Palette onClose={close} />);
}

function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const [search, setSearch] = useState('');
  const groups = useCommandGroups()
    .map(({ heading, commands }) => ({
      heading,
      commands: commands.filter(({ label, run }) => run !== openPalette && matches(label, search)),
    }))
    .filter(({ commands }) => commands.length > 0);

  return (
    <Modal
      className={classNames(overlay.dialog, styles.palette)}
      aria-describedby={undefined}
      onClose={onClose}
    >
      <Dialog.Title className="visually-hidden">{t('palette.label')}</Dialog.Title>
      <Cmdk label={t('palette.placeholder')} shouldFilter={false} vimBindings={false} loop>
        <div className={styles.paletteSearch}>
          <Search />
          <Cmdk.Input placeholder={t('palette.placeholder')} value={search} onValueChange={setSearch} />
        </div>
        <Cmdk.List label={t('palette.label')}>
          {groups.map(({ heading, commands }, group) => (
            <Cmdk.Group key={group} heading={heading}>
              {commands.map((command, index) => (
                <Cmdk.Item
                  key={index}
                  value={`${group}.${index}`}
                  className={overlay.item}
                  onSelect={() => {
                    onClose();
                    setTimeout(command.run);
                  }}
                >
                  {command.icon && <command.icon />}
                  <span className={overlay.label}>{command.label}</span>
                  {command.shortcut && <Keys shortcut={command.shortcut} />}
                </Cmdk.Item>
              ))}
            </Cmdk.Group>
          ))}
        </Cmdk.List>
        {groups.length === 0 && <p className={overlay.nothing}>{t('nothingFound')}</p>}
      </Cmdk>
    </Modal>
  );
}
