// A lock on an empty file, which the system frees however the process ends. SQLite is the one portable file lock at hand.
import Database from 'better-sqlite3';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';

/** Gives the way to release it. */
export function holdLock(file: string): () => void {
  mkdirSync(dirname(file), { recursive: true });
  const lock = new Database(file);
  lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  return () => {
    lock.close();
    removeLock(file);
  };
}

export function isLockHeld(file: string): boolean {
  let probe: Database.Database | undefined;
  try {
    probe = new Database(file, { readonly: true, timeout: 0 });
    probe.pragma('schema_version');
    return false;
  } catch {
    // Locked, or unreadable to this user: either way nothing shows that its process is gone.
    return existsSync(file);
  } finally {
    probe?.close();
  }
}

export function removeLock(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // Windows refuses while another process is probing it. An unlocked file means the same as none.
  }
}
