// Giving a batch more to do: another turn for its items, or its folder's new files.
import { client, perform, refreshAreas, type Inputs, type Outputs } from '../../api/client.ts';
import { confirm } from '../../components/dialog.tsx';
import { toast } from '../../components/toast.tsx';
import { currentFormat } from '../../lib/format.ts';
import { askToNotify } from '../../lib/notify.ts';
import { i18n } from '../../locales/i18n.ts';
import { askForBudget } from '../run/budget-dialog.tsx';
import { pickSource } from './source.ts';
import type { Batch } from './use-batch.ts';

type Changes = Outputs['batches']['changes'];

const mostNamed = 5;
const budgetStops = new Set(['stop-token-budget', 'stop-cost-budget']);

/** Asks first if a call that was cut off would be made again. */
export function resumeBatch(request: Inputs['batches']['resume']): void {
  askToNotify();
  perform(async () => {
    const { repeats } = await client.batches.resume(request);
    if (repeats.length === 0) return;
    const format = currentFormat();
    confirm({
      title: i18n.t('runs:batch.repeatTitle'),
      description: repeats.map(({ label, finding }, index) => (
        <span key={index}>
          <strong>{label}.</strong> {format.finding(finding).problem}
          <br />
        </span>
      )),
      action: i18n.t('runs:batch.repeat'),
      run: () => resumeBatch({ ...request, mayRepeat: true }),
    });
  });
}

export const resumeWithBudget = (batch: Batch): void =>
  askForBudget({
    budget: batch.budget ?? {},
    spent: batch,
    resume: (budget) => resumeBatch({ id: batch.id, budget }),
  });

export const isOutOfBudget = ({ pause }: Batch): boolean => budgetStops.has(pause?.code ?? '');

const scansText = ({ files, pages }: Changes['scans']): string =>
  `${i18n.t('runs:batch.scans', { count: files })} ${i18n.t('runs:batch.scanPages', { count: pages })}`;

/** Such as “3 new, 1 changed”, with the first few names. Undefined if nothing has changed. */
export function describeChanges(
  changes: Changes,
): { title: string; detail: string; action: string } | undefined {
  const kinds = (['added', 'changed', 'gone', 'back'] as const).filter((kind) => changes[kind].length > 0);
  if (kinds.length === 0) return undefined;
  const names = kinds.flatMap((kind) => changes[kind]);
  const listed = [...names.slice(0, mostNamed), ...(names.length > mostNamed ? ['…'] : [])].join(', ');
  const toRun = changes.added.length + changes.changed.length;
  return {
    title: kinds
      .map((kind) => i18n.t(`runs:batch.changes.${kind}`, { count: changes[kind].length }))
      .join(', '),
    detail: changes.scans.files > 0 ? `${listed} · ${scansText(changes.scans)}` : listed,
    action: i18n.t(toRun > 0 ? 'runs:batch.runThese' : 'runs:batch.markThese'),
  };
}

export function updateBatch(request: Inputs['batches']['update']): void {
  askToNotify();
  perform(async () => {
    await client.batches.update(request);
    await refreshAreas('files');
  });
}

/** For a batch whose files were uploaded or chosen, so that the app cannot look for new ones itself. */
export function addFiles({ id, over }: Batch): void {
  perform(async () => {
    const picked = await pickSource(over === 'upload' ? 'folder' : 'files');
    if (!picked) return;
    const { source } = picked;
    // A window that knows the folder's path cannot tell its files from those that a browser once uploaded.
    if (!('files' in source)) return toast(i18n.t('runs:batch.uploadedElsewhere'), { failed: true });
    const request = { id, given: { files: source.files, isWhole: over === 'upload' } };
    const news = describeChanges(await client.batches.changes(request));
    if (!news) return toast(i18n.t('runs:batch.upToDate'));
    confirm({
      title: news.title,
      description: news.detail,
      action: news.action,
      run: () => updateBatch(request),
    });
  });
}
