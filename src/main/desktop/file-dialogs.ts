// Electron opens every dialog in Downloads unless it is told a folder.
import { dialog, type BrowserWindow, type DownloadItem } from 'electron';
import { dirname, join } from 'node:path';
import type { FileChoice } from '../../preload/bridge.ts';
import type { App } from '../app/app.ts';
import { readLastFolder, saveLastFolder } from '../app/settings/last-folder.ts';

export async function chooseFiles(
  app: App,
  window: BrowserWindow,
  { folders, multiple }: FileChoice,
): Promise<string[]> {
  const kind = folders ? 'openDirectory' : 'openFile';
  const { filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: readLastFolder(app),
    properties: multiple ? [kind, 'multiSelections'] : [kind],
  });
  if (filePaths[0]) saveLastFolder(app, dirname(filePaths[0]));
  return filePaths;
}

/** Without a title, the dialog would show the download's `blob:` address. */
export function askWhereToSave(app: App, download: DownloadItem, title: string): void {
  const defaultPath = join(readLastFolder(app) ?? '', download.getFilename());
  download.setSaveDialogOptions({ title, defaultPath });
  download.once('done', (_event, state) => {
    if (state === 'completed') saveLastFolder(app, dirname(download.getSavePath()));
  });
}
