import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { backUp, restore, timeStamp, type RestoreWatch } from '../../library/backup.ts';
import { databaseFile } from '../../library/library.ts';
import type { BulkWatch } from '../../library/progress.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { expandHome, realPathOf } from '../files/paths.ts';

/** To a file, or under a dated name into a folder: by default `backups` in the library's own. */
export async function backUpLibrary(
  app: App,
  { to, overwrite = false }: { to?: string; overwrite?: boolean } = {},
  watch?: BulkWatch,
): Promise<{ file: string; sizeBytes: number }> {
  const target = to === undefined ? join(app.home, 'backups') : resolve(expandHome(to));
  const existing = realPathOf(target);
  const isFolder = existing ? statSync(existing).isDirectory() : to === undefined || /[/\\]$/.test(to);
  if (existing?.startsWith(realPathOf(databaseFile(app.home)) ?? databaseFile(app.home)))
    throw new RepriseError('backup-onto-library', { file: target });
  if (existing && !isFolder && !overwrite) throw new RepriseError('backup-exists', { file: target });
  const file = isFolder ? join(target, `reprise-${timeStamp()}.db`) : target;
  await backUp(app.home, file, watch);
  return { file, sizeBytes: statSync(file).size };
}

/** Takes the folder and not an app, since a damaged library cannot be opened. */
export async function restoreLibrary(
  home: string,
  file: string,
  watch?: RestoreWatch,
): Promise<{ previous: string }> {
  return { previous: await restore(home, resolve(expandHome(file)), watch) };
}
