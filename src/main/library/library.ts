import Database from 'better-sqlite3';
import { drizzle, type BetterSQLite3Database } from 'drizzle-orm/better-sqlite3';
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RepriseError } from '../messages/errors/index.ts';
import { packageFile } from '../package-files.ts';
import { explainStorageFailure, systemCode } from './failures.ts';
import { listMigrations, migrate, usableVersion } from './migrate.ts';
import { fillReserve, withReserve } from './reserve.ts';
import { sweepScratch } from './scratch.ts';
import { createWriteLock, lockWaitMs, type WriteLock } from './write-lock.ts';

export interface Library extends WriteLock {
  home: string;
  db: BetterSQLite3Database;
  sqlite: Database.Database;
  close(): void;
}

export const databaseFile = (home: string): string => join(home, 'library.db');
export const shippedMigrations = packageFile('resources', 'migrations');

/** SQLite does not wait for the lock that this switch needs, so processes that start together must retry. */
function switchToWal(sqlite: Database.Database): void {
  const deadline = Date.now() + lockWaitMs;
  while (true) {
    try {
      // Lets emptying the bin shrink the file. It can only be chosen before the first page is written.
      if (sqlite.pragma('page_count', { simple: true }) === 0) sqlite.pragma('auto_vacuum = incremental');
      sqlite.pragma('journal_mode = wal');
      return;
    } catch (error) {
      if (!systemCode(error).startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

export function makeHome(home: string): void {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
  } catch (error) {
    const code = systemCode(error);
    if (code === 'EEXIST' || code === 'ENOTDIR') throw new RepriseError('library-not-a-folder', { home });
    throw new RepriseError(code === 'ENOSPC' ? 'library-disk-full' : 'library-not-writable', { home });
  }
}

/**
 * To SQLite a file of no bytes is a new database, and it drops the log beside one. Only this mark tells a library that
 * has lost its content from one that another process has just begun.
 */
const markFile = (home: string): string => join(home, 'library.made');

function refuseEmptiedFile(home: string): void {
  const size = (): number | undefined => statSync(databaseFile(home), { throwIfNoEntry: false })?.size;
  if (size() === undefined) rmSync(markFile(home), { force: true });
  else if (existsSync(markFile(home)) && size() === 0) throw new RepriseError('library-damaged', { home });
}

function connect(home: string, migrations: readonly string[]): Database.Database {
  let sqlite: Database.Database | undefined;
  try {
    refuseEmptiedFile(home);
    sqlite = new Database(databaseFile(home), { timeout: lockWaitMs });
    // Asked before anything is written, so that a file which we cannot use stays as it was.
    const version = usableVersion(sqlite, migrations);
    switchToWal(sqlite);
    sqlite.pragma('synchronous = normal');
    // A nested write keeps the pages that it changes, which would otherwise go through a temporary file.
    sqlite.pragma('temp_store = memory');
    // In a large library each row lands on other index pages, and a longer log copies each of them back less often.
    sqlite.pragma('wal_autocheckpoint = 4000');
    sqlite.pragma(`journal_size_limit = ${16 * 2 ** 20}`);
    if (version < migrations.length) migrate(sqlite, migrations);
    if (!existsSync(markFile(home))) writeFileSync(markFile(home), '');
    for (const index of ['chain_search', 'run_search'])
      sqlite.exec(`create virtual table temp.${index}_words using fts5vocab(main, ${index}, row)`);
    return sqlite;
  } catch (error) {
    sqlite?.close();
    throw explainStorageFailure(error, home);
  }
}

/** Opens the library in a folder, making or migrating it as needed. Any number of processes may do so at once. */
export function openLibrary(home: string, migrationsFolder = shippedMigrations): Library {
  makeHome(home);
  sweepScratch(home);
  const sqlite = withReserve(home, () => connect(home, listMigrations(migrationsFolder)));
  fillReserve(home, statSync(databaseFile(home)).size);
  return {
    home,
    sqlite,
    db: drizzle(sqlite),
    ...createWriteLock(sqlite, home),
    close: () => void sqlite.close(),
  };
}

/** After bulk work the write-ahead log is large, and the next writer, perhaps a window, would have to deal with it. */
export function emptyLog({ sqlite }: Library): void {
  sqlite.pragma('busy_timeout = 1000');
  try {
    sqlite.pragma('wal_checkpoint(truncate)');
  } catch {
    // What the log holds is stored all the same.
  } finally {
    sqlite.pragma(`busy_timeout = ${lockWaitMs}`);
  }
}

/** Builds a statement once for each library. It is for those that each stored event or imported run needs. */
export function prepared<Statement>(build: (library: Library) => Statement): (library: Library) => Statement {
  const built = new WeakMap<Library, Statement>();
  return (library) => {
    const statement = built.get(library) ?? build(library);
    built.set(library, statement);
    return statement;
  };
}
