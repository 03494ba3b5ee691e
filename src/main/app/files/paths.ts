import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep, win32 } from 'node:path';
import { expandHome, isNetworkPath } from '../../adapters/paths.ts';

export { expandHome };

/** A name that was typed on one system may be stored in the other Unicode form on this one. */
export function asSpelledOnDisk(path: string): string | undefined {
  return [...new Set([path, path.normalize('NFC'), path.normalize('NFD')])].find(existsSync);
}

/** With every link followed. Undefined if nothing is there. */
export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(asSpelledOnDisk(path) ?? path);
  } catch {
    return undefined;
  }
}

/** Makes a path from a chain absolute: beside the chain's file if it is there, else in the working directory. */
export function settlePath(written: string, chainFolder: string | undefined): string {
  const path = expandHome(written);
  if (isAbsolute(path)) return resolve(path);
  // Saved on Windows and opened elsewhere: it stays as written, and shows as missing.
  if (win32.isAbsolute(path)) return path;
  const folders = chainFolder === undefined ? [process.cwd()] : [chainFolder, process.cwd()];
  const spellings = [...new Set([path, path.replaceAll('\\', '/')])];
  const candidates = folders.flatMap((folder) => spellings.map((spelling) => resolve(folder, spelling)));
  return candidates.find(asSpelledOnDisk) ?? resolve(path);
}

/** Is the real path the root itself, or below it with nothing hidden on the way? */
function liesOpenlyWithin(realPath: string, root: string): boolean {
  const way = relative(root, realPath);
  // `..` starts with a dot too.
  return !isAbsolute(way) && !way.split(sep).some((part) => part.startsWith('.'));
}

/** Where a saved path leads, and whether that needs no approval. Undefined if it is gone. Reads no file. */
export function reach(
  path: string,
  trustedRoot: string | null,
): { realPath: string; isTrusted: boolean } | undefined {
  const mayLook = !isNetworkPath(path) || (trustedRoot !== null && liesOpenlyWithin(path, trustedRoot));
  if (!mayLook) return { realPath: path, isTrusted: false };
  const realPath = isAbsolute(path) ? realPathOf(path) : undefined;
  if (realPath === undefined) return undefined;
  return { realPath, isTrusted: trustedRoot !== null && liesOpenlyWithin(realPath, trustedRoot) };
}

export const isSameName = (left: string, right: string): boolean => left.normalize() === right.normalize();
