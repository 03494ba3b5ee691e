// Where imported bytes come from: the disk, or files that a browser sent.
import { closeSync, openAsBlob, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import { unreadablePath } from '../../documents/from-path.ts';

export interface ImportSource {
  /** A path as the user gave it, or an upload's name. Reports name the source by it. */
  label: string;
  /** Absolute. An upload has none. */
  path?: string;
  /** Given by itself, not found in a folder: if it cannot be imported, the user wants to know. */
  isNamed: boolean;
  /** Its first bytes, which tell whether the rest is worth reading. */
  peek(): Promise<{ head: Buffer; size: number; modifiedAt: number }>;
  read(): Promise<Uint8Array>;
  /** For a file that may be too large to hold in memory. */
  blob(): Promise<Blob>;
  /** CARE's replay file of that name, if it is there. */
  replay(name: string): ImportSource | undefined;
}

export interface ImportUpload {
  /** With its folders, if a whole folder was dropped. */
  name: string;
  bytes: Uint8Array;
  modifiedAt?: number;
}

const headSize = 1024;
/** Up to this size, reading at once is quicker than the trips to the thread pool and back. */
const smallFile = 256 * 1024;

function readHead(path: string): Buffer {
  const head = Buffer.alloc(headSize);
  const file = openSync(path, 'r');
  try {
    return head.subarray(0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}

export function fileSource(label: string, isNamed: boolean): ImportSource {
  const path = resolve(label);
  const explain = (error: unknown): never => {
    throw unreadablePath(error, label);
  };
  async function peek(): ReturnType<ImportSource['peek']> {
    const found = statSync(path);
    // Opening a pipe or a device could wait for ever.
    if (!found.isFile()) return { head: Buffer.alloc(0), size: 0, modifiedAt: found.mtimeMs };
    return { head: readHead(path), size: found.size, modifiedAt: found.mtimeMs };
  }
  const read = async (): Promise<Buffer> =>
    statSync(path).size <= smallFile ? readFileSync(path) : readFile(path);
  return {
    label,
    path,
    isNamed,
    peek: () => peek().catch(explain),
    read: () => read().catch(explain),
    blob: () => openAsBlob(path).catch(explain),
    replay: (name) => fileSource(join(dirname(label), 'replays', name), false),
  };
}

const neverWalked = new Set(['.git', 'node_modules']);

/** The files in and below a folder, in name order. A link to a folder is not followed, so the walk always ends. */
export async function* filesIn(
  folder: string,
  onUnreadable: (folder: string, error: unknown) => void,
): AsyncGenerator<string> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    onUnreadable(folder, unreadablePath(error, folder));
    return [];
  });
  for (const entry of entries.sort((left, right) => (left.name < right.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !neverWalked.has(entry.name)) yield* filesIn(path, onUnreadable);
    else if (entry.isFile() || (entry.isSymbolicLink() && (await kindAt(path)) === 'file')) yield path;
  }
}

export async function kindAt(path: string): Promise<'file' | 'folder' | undefined> {
  const found = await stat(path).catch(() => undefined);
  if (found?.isDirectory()) return 'folder';
  return found?.isFile() ? 'file' : undefined;
}

export function uploadSources(uploads: readonly ImportUpload[]): ImportSource[] {
  const byName = new Map<string, ImportSource>();
  const sources = uploads.map(({ name, bytes, modifiedAt = Date.now() }): ImportSource => ({
    label: name,
    isNamed: !name.includes('/'),
    peek: async () => ({ head: Buffer.from(bytes.subarray(0, headSize)), size: bytes.length, modifiedAt }),
    read: async () => bytes,
    blob: async () => new Blob([new Uint8Array(bytes)]),
    replay: (replay) => byName.get(posix.join(posix.dirname(name), 'replays', replay)) ?? byName.get(replay),
  }));
  for (const source of sources) byName.set(posix.normalize(source.label), source);
  return sources.sort((left, right) => (left.label < right.label ? -1 : 1));
}
