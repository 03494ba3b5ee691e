// One connection writes at a time. SQLite waits for its turn by sleeping, which in Electron freezes the window, so an
// action that finds the lock taken is broken off instead, and made again when the lock is free.
import type Database from 'better-sqlite3';
import { AsyncLocalStorage } from 'node:async_hooks';
import { RepriseError } from '../messages/errors/index.ts';
import { explainStorageFailure, systemCode } from './failures.ts';

export const lockWaitMs = 30_000;
const pollMs = 4;

export interface Patience {
  signal?: AbortSignal;
  /** How long to wait before failing as `library-busy`. */
  waitMs?: number;
}

/** For what a live run stores, which must not be lost however long the lock is held. */
export const withoutLimit: Patience = { waitMs: Infinity };

export interface WriteLock {
  /**
   * Runs synchronous work, all or nothing, with the write lock taken up front. Calls may nest. Outside `whenFree` it
   * holds the thread for as long as it waits.
   */
  write<Result>(work: () => Result): Result;
  /** The same, but it does nothing, and gives false, if the lock is taken. */
  writeIfFree(work: () => void): boolean;
  /**
   * Starts the action at once. If its first write finds the lock taken, it waits in line without holding the thread
   * and starts the action again. This covers only what the action does before it awaits I/O, so no request is repeated.
   */
  whenFree<Result>(action: () => Result, patience?: Patience): Promise<Awaited<Result>>;
}

/** For what nobody waits for and can be done without, such as a cache. It is written now or later, or not at all. */
export function writeAside(lock: WriteLock, action: () => unknown): void {
  lock.whenFree(action, withoutLimit).catch(() => {});
}

interface Attempt {
  canRepeat(): boolean;
  isFirst: boolean;
  refusal?: RepriseError;
}

export function createWriteLock(sqlite: Database.Database, home: string): WriteLock {
  const transaction = sqlite.transaction((work: () => unknown) => work());
  const attempts = new AsyncLocalStorage<Attempt>();
  /** Each is told whether the lock is free, and answers whether it leaves the line. */
  let line: ((isFree: boolean) => boolean)[] = [];
  let writes = 0;

  /** Undefined if the lock is taken. */
  function tryWriting(work: () => unknown): { result: unknown } | undefined {
    sqlite.pragma('busy_timeout = 0');
    try {
      return { result: transaction.immediate(work) };
    } catch (error) {
      if (systemCode(error).startsWith('SQLITE_BUSY')) return undefined;
      throw error;
    } finally {
      sqlite.pragma(`busy_timeout = ${lockWaitMs}`);
    }
  }

  function writeOrRefuse(work: () => unknown): unknown {
    const attempt = attempts.getStore();
    if (sqlite.inTransaction || !attempt?.canRepeat()) return transaction.immediate(work);
    const written = attempt.isFirst && line.length > 0 ? undefined : tryWriting(work);
    if (written) return written.result;
    throw (attempt.refusal = new RepriseError('library-busy', { home }));
  }

  function isLockFree(): boolean {
    try {
      return tryWriting(() => {}) !== undefined;
    } catch {
      // The action will meet the same fault, and report it.
      return true;
    }
  }

  function serveLine(): void {
    const isFree = isLockFree();
    line = line.filter((leaves, place) => !leaves(isFree && place === 0));
    if (line.length > 0) setTimeout(serveLine, isFree ? 0 : pollMs);
  }

  function waitInLine(keepsPlace: boolean, givesUp: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      if (line.length === 0) setTimeout(serveLine, pollMs);
      line[keepsPlace ? 'unshift' : 'push']((isFree) => {
        const leaves = isFree || givesUp();
        if (leaves) resolve();
        return leaves;
      });
    });
  }

  return {
    write<Result>(work: () => Result): Result {
      try {
        const result = writeOrRefuse(work) as Result;
        writes++;
        return result;
      } catch (error) {
        throw explainStorageFailure(error, home);
      }
    },

    writeIfFree(work) {
      try {
        return tryWriting(work) !== undefined;
      } catch (error) {
        throw explainStorageFailure(error, home);
      }
    },

    async whenFree<Result>(
      action: () => Result,
      { signal, waitMs = lockWaitMs }: Patience = {},
    ): Promise<Awaited<Result>> {
      const deadline = performance.now() + waitMs;
      const isLate = (): boolean => performance.now() >= deadline;
      for (let isFirst = true; ; isFirst = false) {
        const writesBefore = writes;
        let isSameTurn = true;
        setImmediate(() => (isSameTurn = false));
        const attempt: Attempt = { isFirst, canRepeat: () => isSameTurn && writes === writesBefore };
        try {
          return await attempts.run(attempt, action);
        } catch (error) {
          if (!attempt.refusal || error !== attempt.refusal || isLate()) throw error;
        }
        await waitInLine(!isFirst, () => isLate() || signal?.aborted === true);
        signal?.throwIfAborted();
      }
    },
  };
}
