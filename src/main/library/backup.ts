// A backup is one SQLite file. It is taken and put back through SQLite itself, so the library may stay in use.
import Database from 'better-sqlite3';
import { isNotNull } from 'drizzle-orm';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { copyFile, chmod } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { messageOf, RepriseError } from '../messages/errors/index.ts';
import { explainStorageFailure, systemCode } from './failures.ts';
import { databaseFile, makeHome, openLibrary, type Library } from './library.ts';
import { versionOf } from './migrate.ts';
import { noticeInterrupted } from './runs/rows.ts';
import { batches, runs } from './runs/schema.ts';

const lockAttempts = 600;

const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof RepriseError && codes.includes(error.code);

/** Such as `2026-07-02-143005-120`: it sorts by time, and suits every file system. */
export function timeStamp(): string {
  return new Date().toISOString().replace(/[:Z]/g, '').replace(/[T.]/g, '-');
}

async function snapshot(source: string, target: string): Promise<void> {
  const reader = new Database(source, { readonly: true });
  try {
    // An open read pins one moment. Without it the copy would start over at each write by anyone else.
    reader.exec('begin; select count(*) from sqlite_schema');
    await reader.backup(target, { progress: () => 2000 });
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
export async function backUp({ home }: Library, file: string): Promise<void> {
  const partial = `${file}.${process.pid}.partial`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    await snapshot(databaseFile(home), partial);
    await chmod(partial, 0o600);
    renameSync(partial, file);
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    const explained = explainStorageFailure(error, home);
    if (hasCode(explained, 'library-damaged')) throw explained;
    throw new RepriseError('backup-failed', { file, cause: messageOf(error) });
  }
}

function isSoundLibrary(file: string): boolean {
  const sqlite = new Database(file);
  try {
    return Boolean(versionOf(sqlite)) && sqlite.pragma('quick_check(1)', { simple: true }) === 'ok';
  } catch (error) {
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(systemCode(error))) return false;
    throw error;
  } finally {
    sqlite.close();
  }
}

/** Makes a checked and migrated copy of the backup in the folder. The backup itself is only read. */
async function stage(file: string, folder: string): Promise<void> {
  try {
    await copyFile(file, databaseFile(folder));
    await chmod(databaseFile(folder), 0o600);
  } catch (error) {
    throw new RepriseError('backup-unreadable', { file, cause: systemCode(error) });
  }
  if (!isSoundLibrary(databaseFile(folder))) throw new RepriseError('backup-invalid', { file });
  let staged: Library;
  try {
    staged = openLibrary(folder);
  } catch (error) {
    throw hasCode(error, 'library-newer') ? new RepriseError('backup-newer', { file }) : error;
  }
  staged.db.update(runs).set({ status: 'interrupted', owner: null }).where(isNotNull(runs.owner)).run();
  staged.db.update(batches).set({ owner: null }).run();
  staged.close();
}

function hasLiveRuns(library: Library): boolean {
  try {
    noticeInterrupted(library);
    return library.db.select().from(runs).where(isNotNull(runs.owner)).get() !== undefined;
  } catch (error) {
    // Damage must not stand in the way of its cure.
    if (hasCode(explainStorageFailure(error, library.home), 'library-damaged')) return false;
    throw error;
  }
}

/** One transaction, which every open connection then sees. */
async function overwrite(home: string, stagedFile: string): Promise<void> {
  const source = new Database(stagedFile);
  try {
    for (let attempt = 0; attempt < lockAttempts; attempt++) {
      // When it cannot get the lock, better-sqlite3 reports a finished copy of no pages.
      const { totalPages } = await source.backup(databaseFile(home), { progress: () => 2 ** 31 });
      if (totalPages > 0) return;
      await pause(50);
    }
    throw new RepriseError('library-busy', { home });
  } finally {
    source.close();
  }
}

/** For a file that cannot be opened. It moves, with its journal, into a folder of its own. */
function setAside(home: string, stagedFile: string): string {
  const folder = join(home, 'backups', `set-aside-${timeStamp()}`);
  mkdirSync(folder, { recursive: true });
  for (const part of ['', '-wal', '-shm'].map((suffix) => databaseFile(home) + suffix).filter(existsSync))
    renameSync(part, join(folder, basename(part)));
  renameSync(stagedFile, databaseFile(home));
  return databaseFile(folder);
}

async function replaceLibrary(home: string, stagedFile: string): Promise<string> {
  let current: Library;
  try {
    current = openLibrary(home);
  } catch (error) {
    if (hasCode(error, 'library-damaged', 'library-newer')) return setAside(home, stagedFile);
    throw error;
  }
  try {
    if (hasLiveRuns(current)) throw new RepriseError('restore-while-running');
    const kept = join(home, 'backups', `before-restore-${timeStamp()}.db`);
    await backUp(current, kept);
    await overwrite(home, stagedFile);
    return kept;
  } finally {
    current.close();
  }
}

/** Replaces the library, sound or damaged, with a backup. Gives the path at which the replaced one is kept. */
export async function restore(home: string, file: string): Promise<string> {
  makeHome(home);
  let folder: string;
  try {
    folder = mkdtempSync(join(home, 'restoring-'));
  } catch {
    throw new RepriseError('library-not-writable', { home });
  }
  try {
    await stage(file, folder);
    return await replaceLibrary(home, databaseFile(folder));
  } catch (error) {
    throw explainStorageFailure(error, home);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
