import { CheckCheck, Layers, Minus, Package, Plus, Star, StarOff, Trash2, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../components/button.tsx';
import { EmptyState } from '../../components/states.tsx';
import { useCommands, type Command } from '../../lib/commands.ts';
import { deleteChains, exportBundle, markFavourite, retag } from './actions.ts';
import styles from './library.module.css';
import { TagPicker } from './tag-picker.tsx';

interface BulkPanelProps {
  ids: string[];
  /** How many chains pass the filter. */
  total: number;
  onMarkAll: () => void;
  onClear: () => void;
}

/** In place of a chain's page while several are marked. */
export function BulkPanel({ ids, total, onMarkAll, onClear }: BulkPanelProps): ReactNode {
  const { t } = useTranslation('library');
  const [isTagging, setIsTagging] = useState(false);
  const title = t('bulk.title', { count: ids.length });
  const commands: Command[] = [
    { label: t('actions.favourite'), icon: Star, shortcut: 'f', run: () => markFavourite(ids, true) },
    { label: t('actions.unfavourite'), icon: StarOff, run: () => markFavourite(ids, false) },
    { label: t('actions.bundle'), icon: Package, run: () => exportBundle(ids, false) },
    {
      label: t('actions.delete'),
      icon: Trash2,
      shortcut: 'mod+delete',
      danger: true,
      run() {
        deleteChains(ids);
        onClear();
      },
    },
    {
      label: t('bulk.all', { count: total }),
      icon: CheckCheck,
      disabled: ids.length >= total,
      run: onMarkAll,
    },
    { label: t('bulk.clear'), icon: X, shortcut: 'escape', run: onClear },
  ];
  useCommands(title, [
    { label: t('tags.add'), icon: Plus, shortcut: 't', run: () => setIsTagging(true) },
    ...commands,
  ]);

  return (
    <EmptyState icon={Layers} title={title}>
      <div className={styles.bulk}>
        <TagPicker
          label={t('tags.add')}
          open={isTagging}
          onOpenChange={setIsTagging}
          createLabel={(tag) => t('tags.create', { tag })}
          onPick={(tag) => retag(ids, tag, 'add')}
        >
          <Button icon={Plus}>{t('tags.add')}</Button>
        </TagPicker>
        <TagPicker label={t('tags.remove')} onPick={(tag) => retag(ids, tag, 'remove')}>
          <Button icon={Minus}>{t('tags.remove')}</Button>
        </TagPicker>
        {commands
          .filter((command) => !command.disabled)
          .map(({ label, icon, run }) => (
            <Button key={label} icon={icon} onClick={run}>
              {label}
            </Button>
          ))}
      </div>
    </EmptyState>
  );
}
