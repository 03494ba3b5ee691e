import { dialog, app as electron, Menu, nativeTheme, session, type BrowserWindow } from 'electron';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { findHome, openApp, type App } from '../app/app.ts';
import { followSystemProxy, withLoginVariables } from '../app/launch.ts';
import { liveRunCount, resumeWaitingRuns } from '../app/runs/index.ts';
import { readPreferences } from '../app/settings/preferences.ts';
import { dropKeysFromProcess } from '../app/tools/settings.ts';
import { messageOf, reasonOf } from '../messages/errors/index.ts';
import { describe } from '../messages/index.ts';
import type { Language } from '../messages/wording.ts';
import { startPage } from './addresses.ts';
import { askWhereToSave } from './file-dialogs.ts';
import { connectPage } from './ipc.ts';
import { contextMenuTemplate, menuTemplate } from './menu.ts';
import { startSandbox } from './sandbox.ts';
import { texts } from './texts.ts';
import { createWindow, raise, registerScheme, rememberWindow } from './window.ts';

function languageOf(app?: App): Language {
  const chosen = app ? readPreferences(app).language : 'system';
  if (chosen !== 'system') return chosen;
  return electron.getLocale().startsWith('ru') ? 'ru' : 'en';
}

/** The files among this launch's arguments. Unpackaged, the first argument is the app's own folder. */
function filesToOpen(): string[] {
  const words = process.argv.filter((word) => !word.startsWith('-'));
  return words.slice(electron.isPackaged ? 1 : 2).map((path) => resolve(path));
}

async function mayQuit(app: App, window: BrowserWindow): Promise<boolean> {
  if (liveRunCount(app) === 0) return true;
  const words = texts[languageOf(app)];
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: words.quitQuestion,
    detail: words.quitDetail,
    buttons: [words.keepRunning, words.quit],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

/** Quitting closes the window first, so every way out passes through here. */
function quitWith(window: BrowserWindow, app: App): void {
  let leaving = false;
  async function leave(): Promise<void> {
    leaving = await mayQuit(app, window);
    if (!leaving) return;
    try {
      rememberWindow(app, window);
    } finally {
      await app.close().finally(() => electron.exit());
    }
  }
  window.on('close', (event) => {
    event.preventDefault();
    if (leaving) return;
    leaving = true;
    void leave();
  });
}

/** Returns the way to show the window and hand it files. */
async function start(home: string): Promise<(paths: string[]) => void> {
  const [env] = await Promise.all([withLoginVariables(process.env), electron.whenReady()]);
  followSystemProxy((url) => session.defaultSession.resolveProxy(url));
  const app = openApp({ home, env, startSandbox });
  dropKeysFromProcess(app);
  nativeTheme.themeSource = readPreferences(app).theme;
  const window = createWindow(app);
  const send = connectPage(app, window);
  quitWith(window, app);

  function followPreferences(): void {
    nativeTheme.themeSource = readPreferences(app).theme;
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(texts[languageOf(app)], send)));
  }
  followPreferences();
  app.changes.subscribe((topics) => topics.includes('settings') && followPreferences());
  window.webContents.on('context-menu', (_event, click) => {
    const items = contextMenuTemplate(texts[languageOf(app)], click);
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window });
  });
  session.defaultSession.on('will-download', (_event, download) =>
    askWhereToSave(app, download, texts[languageOf(app)].saveAs),
  );

  await window.loadURL(startPage);
  resumeWaitingRuns(app).catch((error: unknown) => console.error(messageOf(error)));
  return (paths) => {
    raise(window);
    if (paths.length > 0) send({ type: 'open-files', paths });
  };
}

function failToStart(error: unknown): undefined {
  const language = languageOf();
  console.error(messageOf(error));
  // From a terminal, the command that started Electron goes on in the browser instead.
  if (electron.isPackaged) {
    dialog.showErrorBox(texts[language].cannotStart, describe(reasonOf(error), language));
  }
  electron.exit(1);
}

const home = findHome({});
// The single-instance lock belongs to this folder, so each library has one window of its own.
electron.setPath('userData', join(home, 'window'));

// Each launch reads its own arguments, since one may be packaged and the other not.
const launchSchema = z.object({ paths: z.array(z.string()) }).catch({ paths: [] });

if (electron.requestSingleInstanceLock({ paths: filesToOpen() })) {
  registerScheme();
  // Windows shows notifications only for an app with this id.
  if (process.platform === 'win32')
    electron.setAppUserModelId(electron.isPackaged ? 'app.reprise.desktop' : process.execPath);
  // Not awaited here: Electron becomes ready only after this module has finished.
  const started = start(home).catch(failToStart);
  const open = (paths: string[]): void => void started.then((show) => show?.(paths));

  open(filesToOpen());
  electron.on('second-instance', (_event, _args, _folder, launch) => open(launchSchema.parse(launch).paths));
  electron.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
} else {
  electron.quit();
}
