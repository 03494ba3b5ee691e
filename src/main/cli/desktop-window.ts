import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { findElectron, hasDisplay } from '../../../bin/find-electron.js';
import { messageOf } from '../messages/errors/index.ts';
import { packageFile } from '../package-files.ts';

/** A window that fails later than this had started, and a browser would be no help. */
const startUpTime = 20_000;

/** Ubuntu 24.04 forbids the user namespaces that Chromium's sandbox needs, unless its helper belongs to root. */
function sandboxRemedy(electron: string): string {
  const helper = `'${join(dirname(electron), 'chrome-sandbox').replaceAll("'", "'\\''")}'`;
  return `this system does not let its sandbox start; to allow it, run: sudo chown root ${helper} && sudo chmod 4755 ${helper}`;
}

/** Runs the desktop window until it closes. Returns why it could not be opened, if it could not. */
export async function runDesktopWindow(home: string | undefined): Promise<string | undefined> {
  if (!hasDisplay()) return 'there is no display';
  const electron = findElectron(packageFile());
  if (!electron) return 'Electron is not installed';

  // Editors built on Electron leave this variable to their terminals, and it would turn ours into a plain Node.
  const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
  const startedAt = performance.now();
  const child = spawn(electron, [packageFile()], {
    stdio: ['inherit', 'inherit', 'pipe'],
    env: home ? { ...env, REPRISE_HOME: home } : env,
  });
  let lastWords = '';
  child.stderr.on('data', (chunk: Buffer) => {
    process.stderr.write(chunk);
    lastWords = (lastWords + chunk.toString()).slice(-4000);
  });
  let asked = false;
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    const passOn = (): void => void (asked = child.kill(signal));
    process.on(signal, passOn);
    child.once('close', () => process.off(signal, passOn));
  }
  try {
    const [code, signal] = (await once(child, 'close')) as [number | null, string | null];
    const failedToStart = code !== 0 && !asked && performance.now() - startedAt < startUpTime;
    if (!failedToStart) return undefined;
    const lacksSandbox = /chrome-sandbox|No usable sandbox/.test(lastWords);
    return lacksSandbox ? sandboxRemedy(electron) : `Electron ended with ${code ?? signal}`;
  } catch (error) {
    return messageOf(error);
  }
}
