import { useQuery } from '@tanstack/react-query';
import { GitCompareArrows } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { IconButton } from '../../components/button.tsx';
import { Picker } from '../../components/picker.tsx';
import { useCommands } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import { compareRuns } from '../runs/actions.ts';
import { distinguishing } from '../runs/preview.ts';
import type { Run } from './use-run.ts';

export function ComparePicker({ run: { detail } }: { run: Run }): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const format = useFormat();
  const [open, setOpen] = useState(false);
  const { data } = useQuery(api.runs.list.queryOptions({ input: { chainId: detail.chainId ?? undefined } }));
  const others = data?.runs.filter(({ id }) => id !== detail.id) ?? [];
  const label = t('actions.compareWith');
  useCommands(t('run'), [
    { label, icon: GitCompareArrows, shortcut: 'c', disabled: others.length === 0, run: () => setOpen(true) },
  ]);
  if (others.length === 0) return null;
  return (
    <Picker
      label={label}
      open={open}
      onOpenChange={setOpen}
      options={others.map((other) => ({
        value: other.id,
        label: `${format.dateTime(other.startedAt)} · ${other.id.slice(0, 6)}`,
        hint: [other.id === detail.rerun?.of && t('comparison.repeated'), ...distinguishing(other, detail)]
          .filter(Boolean)
          .join(' · '),
        detail: t(`common:status.${other.status}`),
      }))}
      onPick={(picked) => compareRuns(detail, others.find(({ id }) => id === picked) ?? detail)}
    >
      <IconButton icon={GitCompareArrows} label={label} shortcut="c" />
    </Picker>
  );
}
