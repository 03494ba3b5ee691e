import { client, perform, type Outputs } from '../../api/client.ts';
import { confirm } from '../../components/dialog.tsx';
import { toast } from '../../components/toast.tsx';
import { chooseFiles } from '../../lib/choose-files.ts';
import { currentFormat } from '../../lib/format.ts';
import { navigate, paths } from '../../lib/route.ts';
import { i18n } from '../../locales/i18n.ts';

export type ShownExample = Outputs['examples']['list']['examples'][number];
export type ShownTest = Outputs['examples']['tests']['tests'][number];
type StoredExample = Outputs['examples']['remove'];

export function offerUndo(said: string, chainId: string, example: StoredExample): void {
  toast(said, {
    lapsesWithBin: true,
    undo: () => perform(() => client.examples.restore({ chainId, example })),
  });
}

export function keepAsExample(chainId: string, run: string): void {
  perform(async () => {
    const [added] = await client.examples.addFromRun({ chainId, run });
    toast(i18n.t(added?.isNew ? 'examples:kept' : 'examples:keptBefore'), {
      action: {
        label: i18n.t('examples:show'),
        run: () => navigate(paths.chain(chainId, { tab: 'examples' })),
      },
    });
  });
}

export function addFromTable(chainId: string): void {
  perform(async () => {
    const [table] = await chooseFiles();
    if (!table) return;
    const { added, warnings } = await client.examples.addFromTable({ chainId, table });
    const said = i18n.t('examples:added', { count: added.filter(({ isNew }) => isNew).length });
    toast([said, ...warnings.map(currentFormat().message)].join(' '), { lingers: warnings.length > 0 });
  });
}

export function removeExample(chainId: string, id: string): void {
  perform(async () =>
    offerUndo(i18n.t('examples:removed'), chainId, await client.examples.remove({ chainId, id })),
  );
}

export function expectAnswer(chainId: string, { id, match }: ShownExample, expected: string): void {
  perform(async () =>
    offerUndo(
      i18n.t('examples:changed'),
      chainId,
      await client.examples.edit({ chainId, id, match, expected }),
    ),
  );
}

export function deleteTest(id: string): void {
  confirm({
    title: i18n.t('examples:test.delete'),
    description: i18n.t('examples:test.deleteQuestion'),
    action: i18n.t('delete'),
    danger: true,
    run: () => perform(() => client.batches.delete({ id })),
  });
}
