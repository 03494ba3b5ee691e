import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { channels, type DesktopBridge, type DesktopCommand } from './bridge.ts';

// A port cannot cross the context bridge, so it comes as a window message.
window.addEventListener('message', (event) => {
  if (event.source === window && event.data === channels.connect)
    ipcRenderer.postMessage(channels.connect, null, [...event.ports]);
});

const bridge: DesktopBridge = {
  pathOf: (file) => webUtils.getPathForFile(file),
  chooseFiles: (choice) => ipcRenderer.invoke(channels.chooseFiles, choice) as Promise<string[]>,
  raise: () => ipcRenderer.send(channels.raise),
  seekAttention: () => ipcRenderer.send(channels.seekAttention),
  onCommand(listener) {
    const deliver = (_event: unknown, command: DesktopCommand): void => listener(command);
    ipcRenderer.on(channels.command, deliver);
    ipcRenderer.send(channels.listening);
    return () => void ipcRenderer.off(channels.command, deliver);
  },
};

contextBridge.exposeInMainWorld('reprise', bridge);
