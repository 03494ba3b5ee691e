import { copyFile, mkdir, readdir, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { basename, extname, join, relative, resolve, sep } from 'node:path';
import { shownFolders, type OutputFile, type Workspace } from '../../engine/ports/skills.ts';
import { textOrder } from '../../engine/python/text.ts';
import { isLocalFile } from '../paths.ts';

export interface WorkspaceInput {
  name: string;
  bytes: Uint8Array;
}

interface Contents {
  inputs: Record<string, string>;
  originals: readonly WorkspaceInput[];
  /** Throws unless the file may be copied. */
  permitCopy: (path: string) => Promise<void>;
}

const removeFolder = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });

/** Two inputs may share a name, and neither may overwrite the other. */
function freeName(name: string, taken: readonly string[]): string {
  const extension = extname(name);
  let free = name;
  for (let number = 2; taken.includes(free); number++)
    free = `${basename(name, extension)}-${number}${extension}`;
  return free;
}

export async function openWorkspace(
  root: string,
  { inputs, originals, permitCopy }: Contents,
): Promise<Workspace> {
  await removeFolder(root);
  await Promise.all(['in', 'out'].map((folder) => mkdir(join(root, folder), { recursive: true })));
  const files: string[] = [];
  async function add(path: string, write: (target: string) => Promise<void>): Promise<string> {
    const name = freeName(basename(path), files);
    files.push(name);
    await write(join(root, 'in', name));
    return `${shownFolders.in}/${name}`;
  }

  for (const { name, bytes } of originals) await add(name, (target) => writeFile(target, bytes));
  const copies = new Map<string, string>();
  for (const value of new Set(Object.values(inputs))) {
    if (!(await isLocalFile(value))) continue;
    await permitCopy(resolve(value));
    copies.set(value, await add(value, (target) => copyFile(value, target)));
  }
  const shown = Object.entries(inputs).map(([name, value]) => [name, copies.get(value) ?? value] as const);
  return { root: await realpath(root), inputs: Object.fromEntries(shown), files };
}

/** Python's `fnmatch`, in which `*` crosses `/`. Only the last `*` is ever retried, so no pattern is slow. */
function fitsPattern(name: string, pattern: string): boolean {
  const tokens = pattern.match(/\[!?\]?[^\]]*\](?<!\[!?\])|./gsu) ?? [];
  const characters = Array.from(name);
  let [token, character] = [0, 0];
  let star: { token: number; character: number } | undefined;
  while (character < characters.length) {
    if (tokens[token] === '*') star = { token: ++token, character };
    else if (fitsToken(characters[character] ?? '', tokens[token]))
      [token, character] = [token + 1, character + 1];
    else if (star) [token, character] = [star.token, ++star.character];
    else return false;
  }
  return tokens.slice(token).every((rest) => rest === '*');
}

function fitsToken(character: string, token = ''): boolean {
  const [, negation, members] = /^\[(!?)(.+)\]$/su.exec(token) ?? [];
  if (members === undefined) return token === '?' || token === character;
  const ranges = Array.from(members.matchAll(/(.)(?:-(.))?/gsu));
  return (
    ranges.some(([, from = '', to = from]) => from <= character && character <= to) !== Boolean(negation)
  );
}

export async function closeWorkspace(
  root: string,
  { patterns, persist }: { patterns: string[]; persist: boolean },
): Promise<OutputFile[]> {
  const out = join(root, 'out');
  const entries = await readdir(out, { recursive: true, withFileTypes: true }).catch(() => []);
  const files: OutputFile[] = [];
  for (const entry of entries.filter((each) => each.isFile())) {
    const path = join(entry.parentPath, entry.name);
    const name = relative(out, path).replaceAll(sep, '/');
    if (patterns.some((pattern) => fitsPattern(name, pattern)))
      files.push({ path, name, size: String((await stat(path)).size) });
    else if (!persist) await rm(path);
  }
  if (!persist) await removeFolder(files.length > 0 ? join(root, 'in') : root);
  return files.sort((left, right) => textOrder(left.name, right.name));
}
