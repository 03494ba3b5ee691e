import { execFile } from 'node:child_process';
import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import type { Environment } from '../environment.ts';

const onWindows = process.platform === 'win32';

/** Windows does not mind the case of a variable's name, but a copy of its environment does. */
export function variable(env: Environment, name: string): string | undefined {
  if (!onWindows) return env[name];
  return Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1];
}

/** A relative entry would let whatever lies in the working directory pose as an installed program. */
export const foldersOf = (path = ''): string[] =>
  path.split(delimiter).filter((folder) => isAbsolute(folder));

async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}

/** The `which` package would not do: on Windows it looks in the working directory first. */
export async function findInFolders(
  program: string,
  folders: readonly string[],
  env: Environment,
): Promise<string | undefined> {
  const extensions = onWindows ? [...(variable(env, 'PATHEXT') ?? '.EXE;.CMD;.BAT').split(';'), ''] : [''];
  const places =
    basename(program) === program ? folders.map((folder) => join(folder, program)) : [resolve(program)];
  for (const candidate of places.flatMap((place) => extensions.map((extension) => place + extension))) {
    if (await isProgram(candidate)) return candidate;
  }
  return undefined;
}

/** Version managers add their folders in the shell's start-up files, which a desktop launcher never reads. */
function loginShellPath(env: Environment): Promise<string | undefined> {
  const shell = env.SHELL;
  if (onWindows || !shell) return Promise.resolve(undefined);
  return new Promise((done) => {
    // Detached, because an interactive shell would take over the terminal.
    const options = { env, timeout: 5000, killSignal: 'SIGKILL', detached: true } as const;
    const child = execFile(shell, ['-ilc', 'echo; /usr/bin/env'], options, (_error, output) =>
      done(/^PATH=(.*)$/m.exec(output)?.[1]),
    );
    child.stdin?.end();
  });
}

function usualFolders(env: Environment): string[] {
  const home = variable(env, onWindows ? 'USERPROFILE' : 'HOME') ?? homedir();
  const inHome = ['.local/bin', '.cargo/bin', '.volta/bin', '.bun/bin', '.asdf/shims', '.pyenv/shims'];
  const shared = onWindows
    ? [join(variable(env, 'APPDATA') ?? home, 'npm'), join(variable(env, 'PROGRAMFILES') ?? home, 'nodejs')]
    : ['/opt/homebrew/bin', '/usr/local/bin', '/home/linuxbrew/.linuxbrew/bin', '/snap/bin'];
  return [...inHome.map((folder) => join(home, folder)), ...shared];
}

const knownFolders = new Map<string, Promise<string[]>>();

/** Where the user's programs may be besides `PATH`. Asking the shell is slow, so it is asked once. */
export function furtherFolders(env: Environment): Promise<string[]> {
  const key = JSON.stringify([env.SHELL, env.HOME]);
  const folders =
    knownFolders.get(key) ?? loginShellPath(env).then((path) => [...foldersOf(path), ...usualFolders(env)]);
  knownFolders.set(key, folders);
  return folders;
}
