import { client, perform, type Outputs } from '../../api/client.ts';
import { download } from '../../api/transfers.ts';
import { toast } from '../../components/toast.tsx';
import { follow, withProgress } from '../../components/with-progress.tsx';
import { chooseFiles, nameOf, type PickedFile } from '../../lib/choose-files.ts';
import { currentFormat } from '../../lib/format.ts';
import { i18n } from '../../locales/i18n.ts';

export type ChainFile = Pick<
  Outputs['files']['list']['files'][number],
  'name' | 'path' | 'state' | 'sizeBytes' | 'hasStoredCopy' | 'encoding'
>;

type FileEdit = Outputs['files']['detach'];

function offerUndo(message: string, edit: FileEdit): void {
  toast(message, { undo: () => perform(() => client.files.undo(edit)), lapsesWithBin: true });
}

export async function attachFiles(chainId: string, files: PickedFile[]): Promise<void> {
  const [first, second] = files;
  if (!first) return;
  const edit = await withProgress(i18n.t('bulk.attaching'), (screen) =>
    follow(screen, (options) => client.files.attachWithProgress({ chainId, files }, options)),
  );
  if (!edit) return;
  const attached = second
    ? i18n.t('library:files.attachedMany', { count: files.length })
    : i18n.t('library:files.attached', { name: nameOf(first) });
  const names = currentFormat().list(edit.removed.map(({ name }) => name));
  if (edit.added.length === 0) toast(attached);
  else offerUndo(names ? i18n.t('library:files.inPlaceOf', { attached, names }) : attached, edit);
}

export function chooseAndAttach(chainId: string): void {
  perform(async () => attachFiles(chainId, await chooseFiles({ multiple: true })));
}

export function locateFile(chainId: string, name: string): void {
  perform(async () => {
    const [to] = await chooseFiles();
    if (!to) return;
    const edit = await client.files.relink({ chainId, name, to });
    const [before, after] = [edit.removed[0]?.copySha256, edit.added[0]?.copySha256];
    offerUndo(
      i18n.t(before && before !== after ? 'library:files.replaced' : 'library:files.located', {
        name,
        to: nameOf(to),
      }),
      edit,
    );
  });
}

export function saveCopy(chainId: string, name: string): void {
  download(name, (options) => client.files.download({ chainId, name }, options));
}

export function adoptStoredCopy(chainId: string, name: string): void {
  perform(async () =>
    offerUndo(
      i18n.t('library:files.adopted', { name }),
      await client.files.adoptStoredCopy({ chainId, name }),
    ),
  );
}

export function detachFile(chainId: string, name: string): void {
  perform(async () =>
    offerUndo(i18n.t('library:files.detached', { name }), await client.files.detach({ chainId, name })),
  );
}
