// A stand-in for Electron's main process, checked against Electron's types. It shows that the desktop entry loads and
// makes sound calls, and nothing about what Electron then does. The test that forks it plays the user and the page.
import type * as Real from 'electron';
import { EventEmitter } from 'node:events';
import { mkdirSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

/** Of a real object, the members that the stand-in has. */
type Some<Whole> = Partial<Omit<Whole, keyof EventEmitter>>;

function report(name: string, value?: unknown): void {
  process.send?.({ name, value });
}

const settings = JSON.parse(process.env.STAND_IN ?? '{}') as {
  isSecond?: true;
  isPackaged?: true;
  proxy?: string;
};
const emitter = <Members extends object>(members: Members): EventEmitter & Members =>
  Object.assign(new EventEmitter(), members);

let userData = '';
const lockAddress = (): string =>
  process.platform === 'win32' ? join('\\\\.\\pipe', userData) : join(userData, 'lock');

export const app = emitter<Some<Real.App>>({
  isPackaged: settings.isPackaged ?? false,
  whenReady: () => Promise.resolve(),
  getLocale: () => 'en-US',
  setAppUserModelId: () => undefined,
  setPath: (_name, path) => void (userData = path),
  requestSingleInstanceLock(data) {
    mkdirSync(userData, { recursive: true });
    if (settings.isSecond) connect(lockAddress()).end(JSON.stringify([process.argv, process.cwd(), data]));
    else
      createServer((socket) => {
        void json(socket).then((launch) => app.emit('second-instance', {}, ...(launch as unknown[])));
      }).listen(lockAddress());
    return !settings.isSecond;
  },
  quit: () => process.disconnect?.(),
  exit: (code) => process.exit(code),
});

let servePage: Parameters<Real.Protocol['handle']>[1] | undefined;
export const protocol: Some<Real.Protocol> = {
  registerSchemesAsPrivileged: () => undefined,
  handle: (_scheme, handler) => void (servePage = handler),
};

const defaultSession = emitter<Some<Real.Session>>({
  setPermissionRequestHandler: () => undefined,
  setPermissionCheckHandler: () => undefined,
  resolveProxy: async () => settings.proxy ?? 'DIRECT',
});
export const session = { defaultSession };

export const nativeTheme: Some<Real.NativeTheme> = { shouldUseDarkColors: false };
export const screen: Some<Real.Screen> = { getAllDisplays: () => [] };
export const utilityProcess: Some<typeof Real.utilityProcess> = {};
export const shell: Some<Real.Shell> = { openExternal: async (url) => report('opened', url) };

let nextAnswer: unknown;
export const dialog: Some<Real.Dialog> = {
  showErrorBox: (_title, content) => report('error', content),
  async showOpenDialog(...args: [Real.OpenDialogOptions] | [Real.BaseWindow, Real.OpenDialogOptions]) {
    report('open-dialog', args.at(-1));
    return { canceled: false, filePaths: nextAnswer as string[] };
  },
  async showMessageBox(...args: [Real.MessageBoxOptions] | [Real.BaseWindow, Real.MessageBoxOptions]) {
    report('question', args.at(-1));
    return { response: nextAnswer as number, checkboxChecked: false };
  },
};

export const Menu: Some<typeof Real.Menu> = {
  setApplicationMenu: () => undefined,
  buildFromTemplate(items) {
    const menu: Some<Real.Menu> = { popup: () => report('menu', items) };
    return menu as Real.Menu;
  },
};

const handlers = new Map<string, Parameters<Real.IpcMain['handle']>[1]>();
export const ipcMain = emitter<Some<Real.IpcMain>>({
  handle: (channel, handler) => void handlers.set(channel, handler),
});

const webContents = emitter<Some<Real.WebContents>>({
  send: (_channel, command) => report('command', command),
  setWindowOpenHandler: () => undefined,
});

const window: EventEmitter = emitter<Some<Real.BrowserWindow>>({
  webContents: webContents as Real.WebContents,
  async loadURL(url) {
    const response = await servePage?.(new Request(url));
    window.emit('ready-to-show');
    report('page', await response?.text());
  },
  show: () => report('shown'),
  flashFrame: (isOn) => report('flash', isOn),
  isMinimized: () => false,
  isMaximized: () => false,
  getNormalBounds: () => ({ x: 0, y: 0, width: 1280, height: 820 }),
});

export function BrowserWindow(_options: Real.BrowserWindowConstructorOptions): EventEmitter {
  return window;
}

const fromPage = { senderFrame: { url: 'app://reprise/' } } as Real.IpcMainInvokeEvent;
const port = emitter<Some<Real.MessagePortMain>>({
  start: () => undefined,
  postMessage: (data) => report('port', data),
});

/** What the user and the page can do. */
export const actions = {
  send: (channel: string): boolean => ipcMain.emit(channel, { ...fromPage, ports: [port] }),
  post: (data: unknown): boolean => port.emit('message', { data }),
  rightClick: (click: Partial<Real.ContextMenuParams>): boolean =>
    webContents.emit('context-menu', {}, click),
  async choose({ channel, paths }: { channel: string; paths: string[] }): Promise<void> {
    nextAnswer = paths;
    report('chosen', await handlers.get(channel)?.(fromPage, {}));
  },
  download(name: string): void {
    const item = emitter<Some<Real.DownloadItem>>({
      getFilename: () => name,
      setSaveDialogOptions: (options) => report('save-dialog', options),
    });
    defaultSession.emit('will-download', {}, item);
  },
  close(button: number): void {
    nextAnswer = button;
    window.emit('close', { preventDefault: () => undefined });
  },
};

process.on('message', ({ name, value }: { name: keyof typeof actions; value: never }) => {
  void actions[name](value);
});
