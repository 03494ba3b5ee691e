// Bulk deleting, as many short transactions. Other writers get their turns between them, and the write-ahead log
// stays small enough for a full disk.
import { setTimeout as pause } from 'node:timers/promises';
import type { Library } from './library.ts';
import { advance, type BulkWatch } from './progress.ts';
import { isOutOfSpace, spendReserve } from './reserve.ts';

/** Longer than a waiting writer takes to try again. */
const restMs = 6;

/** Lets the log start over, in the room that it has already. */
function tryCheckpoint({ sqlite, home }: Library): void {
  try {
    sqlite.pragma('wal_checkpoint(restart)');
  } catch (error) {
    if (!isOutOfSpace(error, home)) throw error;
  }
}

/** Calls `write`, which makes one transaction of at most the given size, for as long as it says that more is left. */
export async function inPortions(
  library: Library,
  largest: number,
  write: (size: number) => boolean,
  signal?: AbortSignal,
): Promise<void> {
  let size = largest;
  let isLastChance = false;
  while (true) {
    signal?.throwIfAborted();
    try {
      if (!(await library.whenFree(() => write(size), { signal }))) return;
      size = Math.min(largest, size * 2);
      isLastChance = false;
    } catch (error) {
      if (!isOutOfSpace(error, library.home) || isLastChance) throw error;
      tryCheckpoint(library);
      isLastChance = !spendReserve(library.home) && size === 1;
      size = Math.ceil(size / 4);
    }
    await pause(restMs);
  }
}

/** The same over a list. */
export async function inPortionsOf<Item>(
  library: Library,
  items: readonly Item[],
  write: (some: Item[]) => void,
  watch: BulkWatch,
): Promise<void> {
  let done = 0;
  function writeNext(size: number): boolean {
    const some = items.slice(done, done + size);
    write(some);
    done += some.length;
    advance(watch, done, items.length);
    return done < items.length;
  }
  if (items.length > 0) await inPortions(library, 250, writeNext, watch.signal);
}
