// What can be done to one chain or to many.
import { client, perform, type Outputs } from '../../api/client.ts';
import { saveDownload } from '../../api/transfers.ts';
import { toast } from '../../components/toast.tsx';
import { follow, withProgress, type ProgressScreen } from '../../components/with-progress.tsx';
import { currentFormat } from '../../lib/format.ts';
import { currentRoute, navigate, paths, setQuery } from '../../lib/route.ts';
import { saveFile } from '../../lib/save-file.ts';
import { i18n } from '../../locales/i18n.ts';

export function markFavourite(ids: string[], isFavourite: boolean): void {
  perform(() => client.chains.favourite({ ids, isFavourite }));
}

/** Another window may have emptied the bin, or restored the same items, before Undo is pressed. */
export function offerRestore(message: string, moved: Outputs['housekeeping']['delete']): void {
  async function restore(): Promise<void> {
    const { chains, runs } = await client.housekeeping.bin.restore(moved);
    if (chains.length < moved.chains.length || runs.length < moved.runs.length)
      toast(i18n.t('library:bin.notThere'), { failed: true });
  }
  toast(message, { undo: () => perform(restore), lapsesWithBin: true });
}

export function deleteChains(ids: string[], name?: string): void {
  perform(async () => {
    const moved = await client.housekeeping.delete({ chains: ids });
    if (ids.includes(currentRoute().query.get('chain') ?? '')) setQuery({ chain: null, step: null });
    const message =
      name === undefined
        ? i18n.t('library:deletedMany', { count: ids.length })
        : i18n.t('library:deleted', { name });
    offerRestore(message, moved);
  });
}

/** Only the chains that it changes are touched, so that undoing it leaves the others as they were. */
export function retag(ids: string[], tag: string, change: 'add' | 'remove'): void {
  perform(async () => {
    const bearers = new Set(await client.chains.ids({ tags: { all: [tag] } }));
    const changed = ids.filter((id) => bearers.has(id) === (change === 'remove'));
    await client.chains.tags.apply({ ids: changed, [change]: [tag] });
    if (ids.length === 1 && change === 'add') return;
    toast(
      i18n.t(change === 'add' ? 'library:tags.added' : 'library:tags.removed', {
        tag,
        count: changed.length,
      }),
      {
        undo: () =>
          perform(() =>
            client.chains.tags.apply({ ids: changed, [change === 'add' ? 'remove' : 'add']: [tag] }),
          ),
      },
    );
  });
}

export function duplicateChain(id: string, name: string): void {
  perform(async () => {
    const copy = await client.chains.duplicate({ id, name: i18n.t('library:copyName', { name }) });
    navigate(paths.chain(copy.id));
  });
}

export function exportChain(id: string): void {
  perform(async () => {
    const { name, text } = await client.chains.export({ id });
    saveFile(`${name}.json`, text);
  });
}

export function exportBundle(ids: string[], withRuns: boolean): void {
  async function pack(screen: ProgressScreen): Promise<void> {
    const bundle = await follow(screen, (options) =>
      client.exchange.bundle({ chainIds: ids, withRuns }, options),
    );
    await saveDownload(bundle, screen);
    // A bundle that lacks a file must not pass for a whole one.
    if (bundle.notes.length > 0) toast(bundle.notes.map(currentFormat().note).join('\n'), { failed: true });
  }
  perform(() => withProgress(i18n.t('bulk.packing'), pack));
}
