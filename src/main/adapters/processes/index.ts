// Every program that Reprise starts for a chain is found, started and ended here.
import { spawn, type StdioOptions } from 'node:child_process';
import { constants } from 'node:os';
import { delimiter, dirname } from 'node:path';
import { untilAborted } from '../../engine/timing.ts';
import { messageOf, RepriseError } from '../../messages/errors/index.ts';
import { startChild, type Child, type ProcessExit } from './child.ts';
import type { Environment } from '../environment.ts';
import { allFolders, findInFolders, firstFolders, variable } from './find-program.ts';

export interface StartOptions {
  cwd?: string;
  /** The only variables to inherit, besides `PATH`. By default all are. */
  inherit?: readonly string[];
  /** Variables to add. */
  env?: Environment;
  stdio?: StdioOptions;
  serialization?: 'advanced';
}

export type FinishedProcess = {
  stdout: string;
  stderr: string;
  code: number;
};

export interface Processes {
  /** What children inherit. It holds no key. */
  readonly env: Environment;
  find(program: string): Promise<string | undefined>;
  /** The Python of the settings, else the first one installed. */
  findPython(): Promise<string | undefined>;
  /** The same, but its absence is an error. */
  python(): Promise<string>;
  start(program: string, args: readonly string[], options?: StartOptions): Promise<Child>;
  /** Runs a program to its end. The signal ends it early. */
  run(
    program: string,
    args: readonly string[],
    options: StartOptions & { signal: AbortSignal; input?: string },
  ): Promise<FinishedProcess>;
  /** Starts a short clean-up that may outlive the run, and ignores its outcome. */
  leave(file: string, args: readonly string[]): void;
  /** Ends whatever is still running. */
  close(): Promise<void>;
}

const maxOutputLength = 64 * 1024 * 1024;

/** The environment less the named variables, and less any other that holds the same key. */
export function withoutKeys(env: Environment, keyVariables: readonly string[]): Environment {
  const names = new Set(keyVariables.map((name) => name.toUpperCase()));
  const entries = Object.entries(env);
  // A stand-in such as "none" or "ollama" is no secret, and other variables may hold it by chance.
  const keys = entries.flatMap(([name, value = '']) =>
    names.has(name.toUpperCase()) && value.length >= 12 ? [value] : [],
  );
  return Object.fromEntries(
    entries.filter(
      ([name, value]) => !names.has(name.toUpperCase()) && !keys.some((key) => value?.includes(key)),
    ),
  );
}

/** As in Python, minus the number of the signal that ended it. */
export const exitCodeOf = ({ code, signal }: ProcessExit): number =>
  signal ? -constants.signals[signal] : (code ?? 0);

async function collect(child: Child, program: string, signal: AbortSignal): Promise<FinishedProcess> {
  const output = { stdout: '', stderr: '' };
  const flood = Promise.withResolvers<never>();
  for (const stream of ['stdout', 'stderr'] as const) {
    child.process[stream]?.setEncoding('utf8').on('data', (text: string) => {
      if (output[stream].length < maxOutputLength) output[stream] += text;
      else flood.reject(new RepriseError('program-output-too-long', { program, megabytes: 64 }));
    });
  }
  try {
    const exit = await untilAborted(Promise.race([child.ended, flood.promise]), signal);
    return { ...output, code: exitCodeOf(exit) };
  } finally {
    await child.end();
  }
}

export function createProcesses({ env, python }: { env: Environment; python?: string | null }): Processes {
  const children = new Set<Child>();
  let isClosed = false;

  /** The first of the programs that is installed, and the `PATH` under which it finds its own helpers. */
  async function locate(...programs: string[]): Promise<{ file: string; path: string } | undefined> {
    for (const program of programs) {
      const file = await findInFolders(program, firstFolders(env), env);
      if (file) return { file, path: variable(env, 'PATH') ?? '' };
    }
    const folders = await allFolders(env);
    for (const program of programs) {
      const file = await findInFolders(program, folders, env);
      if (file) return { file, path: [...new Set([dirname(file), ...folders])].join(delimiter) };
    }
    return undefined;
  }

  const usualPythons = process.platform === 'win32' ? ['python', 'py', 'python3'] : ['python3', 'python'];
  const findPython = async (): Promise<string | undefined> =>
    (await locate(...(python ? [python] : usualPythons)))?.file;

  const start: Processes['start'] = async (program, args, { inherit, env: added, ...options } = {}) => {
    const found = await locate(program);
    if (!found) throw new RepriseError('program-missing', { program });
    const inherited = Object.entries(env).filter(
      ([name]) => name.toUpperCase() !== 'PATH' && (inherit?.includes(name.toUpperCase()) ?? true),
    );
    const childEnv = { ...Object.fromEntries(inherited), PATH: found.path, ...added };
    const child = await startChild(found.file, args, { ...options, env: childEnv }).catch(
      (error: unknown) => {
        throw new RepriseError('program-not-started', { program, cause: messageOf(error) });
      },
    );
    children.add(child);
    void child.ended.then(() => children.delete(child));
    if (isClosed) await child.end();
    return child;
  };

  return {
    env,
    find: async (program) => (await locate(program))?.file,
    findPython,
    async python() {
      const file = await findPython();
      if (!file) throw new RepriseError('python-missing', { python: python ?? 'python3' });
      return file;
    },
    start,
    async run(program, args, { signal, input = '', ...options }) {
      signal.throwIfAborted();
      const child = await start(program, args, options);
      child.process.stdin?.end(input);
      return collect(child, program, signal);
    },
    leave(file, args) {
      const options = { env: { ...env }, detached: true, stdio: 'ignore', windowsHide: true } as const;
      spawn(file, args, options)
        .on('error', () => undefined)
        .unref();
    },
    async close() {
      isClosed = true;
      await Promise.all(Array.from(children, (child) => child.end()));
    },
  };
}
