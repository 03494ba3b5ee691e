import { utilityProcess } from 'electron';
import type { AppOptions } from '../app/app.ts';

/** A crash of the interpreter must not take the window with it, and the fuses forbid starting this binary as Node. */
export const startSandbox: NonNullable<AppOptions['startSandbox']> = async (script, receive) => {
  const env = { SystemRoot: process.env.SystemRoot ?? '' };
  const child = utilityProcess.fork(script, [], { env, stdio: 'ignore', serviceName: 'Reprise sandbox' });
  const ended = new Promise<string>((resolve) => child.once('exit', (code) => resolve(`exit ${code}`)));
  child.on('message', receive);
  // Until it has spawned there is nothing to kill.
  await Promise.race([new Promise<void>((resolve) => child.once('spawn', () => resolve())), ended]);
  return { send: (job) => child.postMessage(job), ended, kill: () => void child.kill() };
};
