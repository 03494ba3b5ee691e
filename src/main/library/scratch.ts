// Folders for work in progress, which may be as large as the library. What a killed process leaves, the next removes.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { RepriseError } from '../messages/errors/index.ts';
import { systemCode } from './failures.ts';
import { holdLock, isLockHeld, removeLock } from './file-lock.ts';
import { withReserve } from './reserve.ts';

export interface Scratch {
  folder: string;
  /** The path at which to write a file that is then renamed to `target`. It goes when the scratch folder does. */
  partialFor(target: string): string;
  remove(): void;
  /** The same without holding the thread, as deleting a large file would. */
  discard(): Promise<void>;
}

const scratchRoot = (home: string): string => join(home, 'scratch');
const lockOf = (folder: string): string => `${folder}.lock`;
/** Holds the target of a partial file, which must lie on the target's own disk. */
const noteIn = (folder: string): string => join(folder, 'target.txt');
const partialOf = (target: string, id: string): string => `${target}.${id.slice(0, 8)}.partial`;

function clear(folder: string, id: string): void {
  if (existsSync(noteIn(folder))) {
    const partial = partialOf(readFileSync(noteIn(folder), 'utf8'), id);
    for (const file of ['', '-journal', '-wal', '-shm'].map((suffix) => partial + suffix).filter(existsSync))
      rmSync(file);
  }
  rmSync(folder, { recursive: true, force: true });
}

export function openScratch(home: string): Scratch {
  const id = randomUUID();
  const folder = join(scratchRoot(home), id);
  let unlock: (() => void) | undefined;
  try {
    // In this order, no sweep can meet the folder without its lock.
    unlock = holdLock(lockOf(folder));
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    unlock?.();
    const isFull = ['ENOSPC', 'SQLITE_FULL'].includes(systemCode(error));
    throw new RepriseError(isFull ? 'library-disk-full' : 'library-not-writable', { home });
  }
  const remove = (): void => {
    clear(folder, id);
    unlock();
  };
  return {
    folder,
    partialFor(target) {
      try {
        writeFileSync(noteIn(folder), target);
      } catch {
        // A full disk is the very time to back up to another one.
      }
      return partialOf(target, id);
    },
    remove,
    async discard() {
      if (!existsSync(noteIn(folder))) await rm(folder, { recursive: true, force: true });
      remove();
    },
  };
}

export async function withScratch<Result>(
  home: string,
  work: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  const scratch = withReserve(home, () => openScratch(home));
  try {
    return await work(scratch);
  } finally {
    await scratch.discard();
  }
}

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

export function sweepScratch(home: string): void {
  try {
    for (const id of namesIn(scratchRoot(home)).filter((name) => !name.includes('.'))) {
      const folder = join(scratchRoot(home), id);
      if (isLockHeld(lockOf(folder))) continue;
      clear(folder, id);
      removeLock(lockOf(folder));
    }
  } catch {
    // A folder that cannot be tidied is no reason to refuse the library.
  }
}

/** What release 0.1 left when it was killed. It took no lock, so this is only for when its library is migrated. */
export function sweepOldLeftovers(home: string): void {
  const backups = join(home, 'backups');
  const leftovers = [
    ...namesIn(home).flatMap((name) => (/^(restoring|upload)-\w{6}$/.test(name) ? join(home, name) : [])),
    ...namesIn(backups).flatMap((name) => (/\.db\.\d{1,7}\.partial/.test(name) ? join(backups, name) : [])),
  ];
  for (const path of leftovers) rmSync(path, { recursive: true, force: true });
}
