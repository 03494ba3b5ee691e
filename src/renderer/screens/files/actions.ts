import { client, perform, type Outputs } from '../../api/client.ts';
import { confirm } from '../../components/dialog.tsx';
import { toast } from '../../components/toast.tsx';
import { chooseFiles, nameOf, type PickedFile } from '../../lib/choose-files.ts';
import { saveFile } from '../../lib/save-file.ts';
import { i18n } from '../../locales/i18n.ts';

export type ChainFile = Pick<
  Outputs['files']['list']['files'][number],
  'name' | 'path' | 'state' | 'sizeBytes' | 'hasStoredCopy' | 'encoding'
>;

export async function attachFiles(chainId: string, files: PickedFile[]): Promise<void> {
  const [first, second] = files;
  if (!first) return;
  await client.files.attach({ chainId, files });
  toast(
    second
      ? i18n.t('library:files.attachedMany', { count: files.length })
      : i18n.t('library:files.attached', { name: nameOf(first) }),
  );
}

export function chooseAndAttach(chainId: string): void {
  perform(async () => attachFiles(chainId, await chooseFiles({ multiple: true })));
}

export function locateFile(chainId: string, name: string): void {
  perform(async () => {
    const [to] = await chooseFiles();
    if (to) await client.files.relink({ chainId, name, to });
  });
}

export function saveCopy(chainId: string, name: string): void {
  perform(async () => {
    const file = await client.files.download({ chainId, name });
    saveFile(file.name, file);
  });
}

export function detachFile(chainId: string, { name, path, state, hasStoredCopy, encoding }: ChainFile): void {
  const isAtPath = path !== null && (state === 'same' || state === 'changed');
  if (!isAtPath && !hasStoredCopy) {
    // With nothing to attach again, it cannot be undone.
    return confirm({
      title: i18n.t('library:files.detachTitle', { name }),
      description: i18n.t('library:files.detachQuestion'),
      action: i18n.t('library:files.detach'),
      run: () => perform(() => client.files.detach({ chainId, name })),
    });
  }
  perform(async () => {
    const before = isAtPath ? { path } : { file: await client.files.download({ chainId, name }) };
    await client.files.detach({ chainId, name });
    toast(i18n.t('library:files.detached', { name }), {
      undo: () => perform(() => client.files.attach({ chainId, files: [{ ...before, encoding }] })),
    });
  });
}
