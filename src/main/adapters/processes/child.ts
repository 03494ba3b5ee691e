import type { ChildProcess, StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { Environment } from '../environment.ts';
import { descendantsOf, endGroupWithReprise, killTree, noteDescendants } from './process-tree.ts';

export interface ProcessExit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

/** A started program. When it exits, whatever it started is ended too. */
export interface Child {
  readonly process: ChildProcess;
  /** Resolves once it is gone and its output has been read. */
  readonly ended: Promise<ProcessExit>;
  /** How it ended, with the end of its standard error: `exited with code 3: no such table`. */
  describeEnd(exit: ProcessExit): Ending;
  /** The end of its standard error so far. */
  lastWords(): string;
  /** Ends the whole tree. With `graceMs`, its input is closed first and it has that long to leave by itself. */
  end(graceMs?: number): Promise<void>;
}

/** Says how a process ended, given what to call it. */
export type Ending = (who: Message) => Message;

export interface ChildOptions {
  cwd?: string;
  env: Environment;
  stdio?: StdioOptions;
  serialization?: 'advanced';
}

const lastWordsLength = 2000;
/** A process that slipped out of the tree can hold the pipes open for ever. */
const drainMs = 500;

const living = new Set<() => void>();
process.once('exit', () => living.forEach((kill) => kill()));

const pause = (ms: number): Promise<void> => delay(ms, undefined, { ref: false });

export async function startChild(
  path: string,
  args: readonly string[],
  options: ChildOptions,
): Promise<Child> {
  // Node itself refuses the .cmd files that npx and its kin are on Windows.
  const { spawn } =
    process.platform === 'win32' ? await import('cross-spawn') : await import('node:child_process');
  const child = spawn(path, args, { ...options, detached: process.platform !== 'win32', windowsHide: true });
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  return supervise(child, child.pid);
}

function supervise(child: ChildProcess, pid: number): Child {
  const isAlive = (): boolean => child.exitCode === null && child.signalCode === null;
  const callOffWatch = endGroupWithReprise(pid);
  let strays: number[] = [];
  const kill = (): void => {
    if (!living.delete(kill)) return;
    const alive = isAlive();
    killTree(pid, { alive, strays: alive ? [...strays, ...descendantsOf(pid)] : strays });
    callOffWatch();
  };
  living.add(kill);

  let errorText = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    errorText = (errorText + text).slice(-lastWordsLength);
  });
  // Writing to a program that has gone fails, and its exit says why.
  child.on('error', () => undefined).stdin?.on('error', () => undefined);

  const closed = new Promise((resolve) => child.once('close', resolve));
  const ended = new Promise<ProcessExit>((resolve) =>
    child.once('exit', (code, signal) => resolve({ code, signal })),
  ).then(async (exit) => {
    kill();
    await Promise.race([closed, pause(drainMs)]);
    child.stdio.forEach((stream) => stream?.destroy());
    return exit;
  });
  const lastWords = (): string => errorText.trim();

  return {
    process: child,
    ended,
    lastWords,
    describeEnd:
      ({ code, signal }) =>
      (who) => {
        const ending = lastWords() ? `: ${lastWords()}` : '.';
        return signal
          ? message('process-signalled', { who, signal, ending })
          : message('process-exited', { who, code: String(code), ending });
      },
    async end(graceMs = 0) {
      if (graceMs > 0 && isAlive()) {
        strays = await noteDescendants(pid);
        child.stdin?.end();
        await Promise.race([ended, pause(graceMs)]);
      }
      kill();
      await ended;
    },
  };
}
