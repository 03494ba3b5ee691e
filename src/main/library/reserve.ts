// To delete anything, SQLite must first write. This file keeps some of the disk, to be given up when the rest is full.
import { randomBytes } from 'node:crypto';
import { appendFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { explainStorageFailure } from './failures.ts';
import { RepriseError } from '../messages/errors/index.ts';

const megabyte = 2 ** 20;
const least = 2 * megabyte;
/** More than the write-ahead log holds between two checkpoints. */
const most = 20 * megabyte;
const slice = megabyte / 4;

const reserveFile = (home: string): string => join(home, 'library.reserve');
const reserveSize = (home: string): number =>
  statSync(reserveFile(home), { throwIfNoEntry: false })?.size ?? 0;

/** As far as there is room. */
export function fillReserve(home: string, libraryBytes: number): void {
  try {
    const wanted = Math.min(most, least + Math.floor(libraryBytes / megabyte) * megabyte);
    const lacking = wanted - reserveSize(home);
    // Zeros would take no room on a disk that compresses.
    if (lacking > 0) appendFileSync(reserveFile(home), randomBytes(lacking));
  } catch {
    // The disk is full or read-only, which the first write will say.
  }
}

/** Gives a little of the reserve back to the disk. False if none is left. */
export function spendReserve(home: string): boolean {
  const size = reserveSize(home);
  if (size > 0) truncateSync(reserveFile(home), Math.max(0, size - slice));
  return size > 0;
}

/** A quota, or no room for the log's index, shows as a failed write. */
export function isOutOfSpace(thrown: unknown, home: string): boolean {
  const error = explainStorageFailure(thrown, home);
  return error instanceof RepriseError && ['library-disk-full', 'library-disk-failed'].includes(error.code);
}

/** For the few things that must work on a full disk: opening the library, its bin, and a backup. */
export function withReserve<Result>(home: string, work: () => Result): Result {
  while (true) {
    try {
      return work();
    } catch (error) {
      if (!isOutOfSpace(error, home) || !spendReserve(home)) throw error;
    }
  }
}
