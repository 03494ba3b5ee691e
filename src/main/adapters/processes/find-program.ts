import { execFile } from 'node:child_process';
import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import type { Environment } from '../environment.ts';
import { isFromTerminal, loginVariables } from './login-shell.ts';

const onWindows = process.platform === 'win32';

/** Windows does not mind the case of a variable's name, but a copy of its environment does. */
export function variable(env: Environment, name: string): string | undefined {
  if (!onWindows) return env[name];
  return Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1];
}

/** A relative entry would let whatever lies in the working directory pose as an installed program. */
const foldersOf = (path = ''): string[] => path.split(delimiter).filter((folder) => isAbsolute(folder));

/** Windows lists an app from the Store as an alias that `stat` refuses. Python's exists even when Python does not. */
async function isWorkingAlias(path: string): Promise<boolean> {
  if (!/^python/i.test(basename(path))) return true;
  return new Promise((done) => execFile(path, ['--version'], { timeout: 5000 }, (error) => done(!error)));
}

async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return /\\WindowsApps\\/i.test(path) ? await isWorkingAlias(path) : (await stat(path)).isFile();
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

function usualFolders(env: Environment): string[] {
  const home = variable(env, onWindows ? 'USERPROFILE' : 'HOME') ?? homedir();
  const inHome = ['.local/bin', '.cargo/bin', '.volta/bin', '.bun/bin', '.asdf/shims', '.pyenv/shims'];
  const shared = onWindows
    ? [join(variable(env, 'APPDATA') ?? home, 'npm'), join(variable(env, 'PROGRAMFILES') ?? home, 'nodejs')]
    : ['/opt/homebrew/bin', '/usr/local/bin', '/home/linuxbrew/.linuxbrew/bin', '/snap/bin'];
  return [...inHome.map((folder) => join(home, folder)), ...shared];
}

const systemFolder = /^(\/usr(\/local)?|\/snap)?\/(s?bin|games)\/?$/;

/**
 * The folders of `PATH` that come before the login shell's. A launcher's `PATH` names the system's folders, whose
 * Python is not the one that has the user's packages.
 */
export function firstFolders(env: Environment): string[] {
  const folders = foldersOf(variable(env, 'PATH'));
  return isFromTerminal(env) ? folders : folders.filter((folder) => !systemFolder.test(folder));
}

/** Every folder where the user's programs may be, best first. */
export async function allFolders(env: Environment): Promise<string[]> {
  const paths = [(await loginVariables(env)).PATH, variable(env, 'PATH')];
  return [...new Set([...firstFolders(env), ...paths.flatMap(foldersOf), ...usualFolders(env)])];
}
