// The main process's side of all that the preload script sends.
import { ipcMain, type BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { channels, type DesktopCommand, type FileChoice } from '../../preload/bridge.ts';
import type { App } from '../app/app.ts';
import { isOwnPage } from './addresses.ts';
import { chooseFiles } from './file-dialogs.ts';
import { servePort } from './port.ts';
import { raise, seekAttention } from './window.ts';

/** The frame is null once it has navigated, so this is read before any `await`. */
const isOurs = (event: IpcMainEvent | IpcMainInvokeEvent): boolean => isOwnPage(event.senderFrame?.url);

/** Returns the way to send the page a command. One sent before the page listens waits for it. */
export function connectPage(app: App, window: BrowserWindow): (command: DesktopCommand) => void {
  const waiting: DesktopCommand[] = [];
  let listening = false;

  function send(command: DesktopCommand): void {
    if (listening) window.webContents.send(channels.command, command);
    else waiting.push(command);
  }

  window.webContents.on('did-navigate', () => (listening = false));
  ipcMain.on(channels.listening, (event) => {
    if (!isOurs(event)) return;
    listening = true;
    waiting.splice(0).forEach(send);
  });
  ipcMain.on(channels.connect, (event) => {
    const [port] = event.ports;
    if (port && isOurs(event)) servePort(app, port);
  });
  ipcMain.on(channels.raise, (event) => isOurs(event) && raise(window));
  ipcMain.on(channels.seekAttention, (event) => isOurs(event) && seekAttention(window));
  ipcMain.handle(channels.chooseFiles, (event, choice: FileChoice) =>
    isOurs(event) ? chooseFiles(app, window, choice) : [],
  );
  return send;
}
