// A backup is one SQLite file. It is taken and put back through SQLite itself, so the library may stay in use.
import Database from 'better-sqlite3';
import { createReadStream, createWriteStream, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { chmod, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as pause } from 'node:timers/promises';
import { messageOf, RepriseError } from '../messages/errors/index.ts';
import { explainStorageFailure, systemCode } from './failures.ts';
import { databaseFile, makeHome, emptyLog, openLibrary, shippedMigrations, type Library } from './library.ts';
import { listMigrations, migrate, versionOf } from './migrate.ts';
import { advance, stageOf, type BulkWatch } from './progress.ts';
import { isAnyOwnerAlive } from './runs/owner.ts';
import { withScratch } from './scratch.ts';
import { lockWaitMs } from './write-lock.ts';

const pagesInStep = 2000;

export interface RestoreWatch extends BulkWatch {
  /** What errors call the backup, if its path means nothing to the user. */
  name?: string;
}

const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof RepriseError && codes.includes(error.code);

/** Such as `2026-07-02-143005-120`: it sorts by time, and suits every file system. */
export function timeStamp(): string {
  return new Date().toISOString().replace(/[:Z]/g, '').replace(/[T.]/g, '-');
}

async function snapshot(source: string, target: string, watch: BulkWatch): Promise<void> {
  const reader = new Database(source, { readonly: true });
  try {
    // An open read pins one moment. Without it the copy would start over at each write by anyone else.
    reader.exec('begin; select count(*) from sqlite_schema');
    await reader.backup(target, {
      progress({ totalPages, remainingPages }) {
        advance(watch, totalPages - remainingPages, totalPages);
        return pagesInStep;
      },
    });
  } finally {
    reader.close();
  }
  const copy = new Database(target);
  try {
    copy.pragma('journal_mode = delete');
  } finally {
    copy.close();
  }
}

/** The file appears whole or not at all. */
export function backUp(home: string, file: string, watch: BulkWatch = {}): Promise<void> {
  return withScratch(home, async (scratch) => {
    const partial = scratch.partialFor(file);
    try {
      mkdirSync(dirname(file), { recursive: true });
      await snapshot(databaseFile(home), partial, watch);
      await chmod(partial, 0o600);
      renameSync(partial, file);
    } catch (error) {
      if (existsSync(partial)) rmSync(partial);
      watch.signal?.throwIfAborted();
      const explained = explainStorageFailure(error, home);
      if (hasCode(explained, 'library-damaged')) throw explained;
      throw new RepriseError('backup-failed', { file, cause: systemCode(error) || messageOf(error) });
    }
  });
}

function isSoundLibrary(sqlite: Database.Database): boolean {
  try {
    return Boolean(versionOf(sqlite)) && sqlite.pragma('quick_check(1)', { simple: true }) === 'ok';
  } catch (error) {
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(systemCode(error))) return false;
    throw error;
  }
}

async function copyIn(file: string, copy: string, watch: RestoreWatch): Promise<void> {
  try {
    const { size } = await stat(file);
    const source = createReadStream(file, { highWaterMark: 2 ** 20 });
    source.on('data', () => watch.onProgress?.(Math.min(1, source.bytesRead / size)));
    await pipeline(source, createWriteStream(copy, { mode: 0o600 }), { signal: watch.signal });
  } catch (error) {
    watch.signal?.throwIfAborted();
    throw new RepriseError('backup-unreadable', { file: watch.name ?? file, cause: systemCode(error) });
  }
}

/** Makes a checked and migrated copy of the backup. The backup itself is only read. */
async function stage(path: string, copy: string, watch: RestoreWatch): Promise<void> {
  await copyIn(path, copy, watch);
  const file = watch.name ?? path;
  const sqlite = new Database(copy);
  try {
    if (!isSoundLibrary(sqlite)) throw new RepriseError('backup-invalid', { file });
    migrate(sqlite, listMigrations(shippedMigrations), { backsUp: false });
    sqlite.exec(`
      update runs set status = 'interrupted', owner = null where owner is not null;
      update batches set owner = null`);
  } catch (error) {
    throw hasCode(error, 'library-newer') ? new RepriseError('backup-newer', { file }) : error;
  } finally {
    sqlite.close();
  }
}

function refuseWhileWorking(home: string): void {
  if (isAnyOwnerAlive(home)) throw new RepriseError('restore-while-running');
}

/**
 * SQLite's copy takes the library's write lock before its first page, and keeps it until it has committed the last.
 * It is made to mark time while `prepare` runs, so nothing can be written between that and the copy. False if the
 * lock was taken.
 */
async function tryOverwriting(
  source: Database.Database,
  home: string,
  prepare: () => Promise<void>,
  watch: BulkWatch,
): Promise<boolean> {
  let preparing: Promise<unknown> | undefined;
  let prepared: { error?: unknown } | undefined;
  function progress({ totalPages, remainingPages }: Database.BackupMetadata): number {
    preparing ??= prepare().then(
      () => (prepared = {}),
      (error: unknown) => (prepared = { error }),
    );
    if (!prepared) return 0;
    if ('error' in prepared) throw prepared.error;
    const isLastStep = remainingPages <= pagesInStep;
    advance(watch, isLastStep ? totalPages : totalPages - remainingPages, totalPages);
    return pagesInStep;
  }
  // When it cannot get the lock, better-sqlite3 reports a finished copy of no pages.
  return (await source.backup(databaseFile(home), { progress })).totalPages > 0;
}

/** One transaction, which every open connection then sees. Gives the path of the copy that it takes first. */
async function overwrite(library: Library, stagedFile: string, watch: BulkWatch): Promise<string> {
  const { home } = library;
  const kept = join(home, 'backups', `before-restore-${timeStamp()}.db`);
  async function keepPresent(): Promise<void> {
    refuseWhileWorking(home);
    await backUp(home, kept, stageOf(watch, 0, 0.5));
  }
  const source = new Database(stagedFile);
  const deadline = performance.now() + lockWaitMs;
  try {
    while (!(await tryOverwriting(source, home, keepPresent, stageOf(watch, 0.5, 1)))) {
      refuseWhileWorking(home);
      if (performance.now() > deadline) throw new RepriseError('library-busy', { home });
      await pause(20, undefined, { signal: watch.signal });
    }
    return kept;
  } catch (error) {
    rmSync(kept, { force: true });
    throw error;
  } finally {
    source.close();
    emptyLog(library);
  }
}

/** For a file that cannot be opened. It moves, with its journal, into a folder of its own. */
function setAside(home: string, stagedFile: string): string {
  refuseWhileWorking(home);
  const folder = join(home, 'backups', `set-aside-${timeStamp()}`);
  mkdirSync(folder, { recursive: true });
  for (const part of ['', '-wal', '-shm'].map((suffix) => databaseFile(home) + suffix).filter(existsSync))
    renameSync(part, join(folder, basename(part)));
  renameSync(stagedFile, databaseFile(home));
  return databaseFile(folder);
}

async function replaceLibrary(home: string, stagedFile: string, watch: BulkWatch): Promise<string> {
  watch.signal?.throwIfAborted();
  let current: Library;
  try {
    current = openLibrary(home);
  } catch (error) {
    if (hasCode(error, 'library-damaged', 'library-newer')) return setAside(home, stagedFile);
    throw error;
  }
  try {
    return await overwrite(current, stagedFile, watch);
  } finally {
    current.close();
  }
}

/** Replaces the library, sound or damaged, with a backup. Gives the path at which the replaced one is kept. */
export async function restore(home: string, file: string, watch: RestoreWatch = {}): Promise<string> {
  makeHome(home);
  // It is asked again under the lock. This only spares the wait for a refusal.
  refuseWhileWorking(home);
  return withScratch(home, async ({ folder }) => {
    try {
      await stage(file, databaseFile(folder), { ...watch, ...stageOf(watch, 0, 0.3) });
      return await replaceLibrary(home, databaseFile(folder), stageOf(watch, 0.3, 1));
    } catch (error) {
      throw explainStorageFailure(error, home);
    }
  });
}
