import { client, perform, queryClient } from '../../api/client.ts';
import { saveDownload, upload } from '../../api/transfers.ts';
import { desktop } from '../../api/transport.ts';
import { toast, withdrawLapsedUndos } from '../../components/toast.tsx';
import { follow, withProgress } from '../../components/with-progress.tsx';
import { i18n } from '../../locales/i18n.ts';

export async function makeBackup(): Promise<void> {
  const title = i18n.t('bulk.backingUp');
  if (!desktop) {
    return withProgress(title, async (screen) => {
      const backup = await follow(screen, (options) =>
        client.housekeeping.downloadBackup(undefined, options),
      );
      await saveDownload(backup, screen);
    });
  }
  const [to] = await desktop.chooseFiles({ folders: true });
  if (!to) return;
  const made = await withProgress(title, (screen) =>
    follow(screen, (options) => client.housekeeping.backUp({ to }, options)),
  );
  if (made) toast(i18n.t('settings:storage.backedUp', made));
}

export async function restoreBackup(backup: { path: string } | { file: File }): Promise<void> {
  const restored = await withProgress(i18n.t('bulk.restoring'), async (screen) => {
    const source =
      'path' in backup ? backup : { name: backup.file.name, upload: await upload(backup.file, screen) };
    return follow(screen, (options) => client.housekeeping.restore(source, options));
  });
  await queryClient.invalidateQueries();
  if (!restored) return toast(i18n.t('bulk.restoreCancelled'));
  withdrawLapsedUndos();
  toast(i18n.t('settings:storage.restored', restored), {
    undo: () => perform(() => restoreBackup({ path: restored.previous })),
  });
}
