import { BrowserWindow, app as electron, nativeTheme, protocol, screen, session, shell } from 'electron';
import type { App } from '../app/app.ts';
import { readWindowPlace, saveWindowPlace } from '../app/settings/window-place.ts';
import { packageFile } from '../package-files.ts';
import { notFound, pageResponse } from '../web/pages.ts';
import { isOwnPage, isSafeLink, scheme } from './addresses.ts';

const permissions = new Set(['notifications', 'clipboard-sanitized-write']);

/** Must be called before Electron is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

function prepareSession(): void {
  protocol.handle(scheme, ({ url }) => (isOwnPage(url) ? pageResponse(new URL(url).pathname) : notFound()));
  // Electron grants every permission unless both handlers are set.
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(permissions.has(permission) && isOwnPage(requestingUrl)),
  );
  session.defaultSession.setPermissionCheckHandler(
    (_contents, permission, origin) => permissions.has(permission) && isOwnPage(origin),
  );
}

export function createWindow(app: App): BrowserWindow {
  prepareSession();
  const place = readWindowPlace(
    app,
    screen.getAllDisplays().map((display) => display.workArea),
  );
  const window = new BrowserWindow({
    ...place.bounds,
    minWidth: 640,
    minHeight: 480,
    show: false,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#111113' : '#f4f4f5',
    icon: packageFile('resources', 'icon.png'),
    webPreferences: {
      preload: packageFile('out', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      // The spell checker would download its dictionaries.
      spellcheck: false,
    },
  });

  window.once('ready-to-show', () => {
    if (place.maximized) window.maximize();
    window.show();
  });
  window.webContents.on('will-navigate', (event) => {
    if (!isOwnPage(event.url)) event.preventDefault();
  });
  window.webContents.setWindowOpenHandler(({ url }) => {
    if (isSafeLink(url)) void shell.openExternal(url);
    return { action: 'deny' };
  });
  return window;
}

export function raise(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
}

export function seekAttention(window: BrowserWindow): void {
  if (electron.dock) return void electron.dock.bounce();
  window.flashFrame(true);
  window.once('focus', () => window.flashFrame(false));
}

export function rememberWindow(app: App, window: BrowserWindow): void {
  saveWindowPlace(app, { bounds: window.getNormalBounds(), maximized: window.isMaximized() });
}
