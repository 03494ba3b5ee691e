// What can be done to a run from a list and from its own screen alike.
import { Braces, FileCode, FileText, Pin, PinOff, Trash2 } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { isLive } from '../../../main/log/run-status.ts';
import { client, perform, type Inputs, type Outputs } from '../../api/client.ts';
import { download } from '../../api/transfers.ts';
import type { Command } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import { currentRoute, navigate, paths } from '../../lib/route.ts';
import { i18n } from '../../locales/i18n.ts';
import { offerRestore } from '../library/actions.ts';

export type ListedRun = Outputs['runs']['list']['runs'][number];
export type RunSummary = Omit<ListedRun, 'filesPreview' | 'foldedBatch'>;

const exportIcons = [
  ['md', FileText],
  ['html', FileCode],
  ['json', Braces],
] as const;

/** An imported run may have come without its chain's name. */
export const nameOf = ({ chainName }: RunSummary): string => chainName || i18n.t('runs:unnamed');

export function exportRun(request: Inputs['runs']['export']): void {
  download(i18n.t('bulk.exporting'), (options) => client.runs.export(request, options));
}

export function deleteRuns(ids: string[]): void {
  perform(async () => {
    const moved = await client.housekeeping.delete({ runs: ids });
    if (currentRoute().screen === 'run') navigate(paths.runs(), { replace: true });
    offerRestore(i18n.t('runs:actions.deleted', { count: ids.length }), moved);
  });
}

/** The earlier run goes first, so that a difference reads as a change. */
export function compareRuns(one: RunSummary, other: RunSummary): void {
  navigate(
    one.startedAt <= other.startedAt ? paths.compare(one.id, other.id) : paths.compare(other.id, one.id),
  );
}

export function useRunCommands({ id, pinned, status }: RunSummary): {
  pin: Command;
  exports: Command[];
  remove: Command;
} {
  const { t } = useTranslation('runs');
  const { language } = useFormat();
  return {
    pin: {
      label: t(pinned ? 'actions.unpin' : 'actions.pin'),
      icon: pinned ? PinOff : Pin,
      run: () => perform(() => client.runs.pin({ id, pinned: !pinned })),
    },
    exports: exportIcons.map(([format, icon]) => ({
      label: t(`actions.export.${format}`),
      icon,
      run: () => exportRun({ id, format, language }),
    })),
    remove: {
      label: t('actions.delete'),
      icon: Trash2,
      danger: true,
      disabled: isLive(status),
      run: () => deleteRuns([id]),
    },
  };
}
