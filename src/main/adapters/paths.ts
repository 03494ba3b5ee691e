import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, join, relative, sep } from 'node:path';

export function expandHome(path: string): string {
  return /^~($|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : path;
}

/** Whether the path is the folder or lies below it. Links are not followed. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** On Windows, merely looking at such a path signs in to the host that it names. */
export function isNetworkPath(path: string): boolean {
  return process.platform === 'win32' && /^[/\\]{2}/.test(path);
}

/** Takes any text, since whatever a chain or a model wrote may be asked about. */
export async function isLocalFile(path: string): Promise<boolean> {
  const stats = isNetworkPath(path) ? undefined : await stat(path).catch(() => undefined);
  return stats?.isFile() ?? false;
}

export async function isLocalFolder(path: string): Promise<boolean> {
  const stats = isNetworkPath(path) ? undefined : await stat(path).catch(() => undefined);
  return stats?.isDirectory() ?? false;
}
