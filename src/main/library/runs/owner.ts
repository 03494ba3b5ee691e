// Whether the process that runs something is still there. It holds a lock on an empty file, which the system frees
// however the process ends. A heartbeat would lapse when a laptop sleeps, and a process id gets reused.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';

interface Owner {
  id: string;
  release(): void;
}

const lockFolder = (home: string): string => join(home, 'live');
const lockFile = (home: string, id: string): string => join(lockFolder(home), `${id}.lock`);

/** Where an owner takes orders from other processes. A socket's path must be short, so it is not in the library. */
export const addressOfOwner = (id: string): string =>
  process.platform === 'win32' ? `\\\\.\\pipe\\reprise-${id}` : `/tmp/reprise-${id}.sock`;

export function becomeOwner(home: string): Owner {
  const id = randomUUID();
  mkdirSync(lockFolder(home), { recursive: true });
  // SQLite is the one portable file lock at hand.
  const lock = new Database(lockFile(home, id));
  lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  return {
    id,
    release() {
      lock.close();
      forgetOwner(home, id);
    },
  };
}

/** Calls `release` for each of these owners whose process is gone, and gives the rows that it freed. */
export function releaseOrphans<Row>(
  home: string,
  owned: readonly { owner: string | null }[],
  release: (owner: string) => Row[],
): Row[] {
  return owned.flatMap(({ owner }) => {
    if (owner === null || isOwnerAlive(home, owner)) return [];
    const rows = release(owner);
    forgetOwner(home, owner);
    return rows;
  });
}

function isOwnerAlive(home: string, id: string): boolean {
  let probe: Database.Database | undefined;
  try {
    probe = new Database(lockFile(home, id), { readonly: true, timeout: 0 });
    probe.pragma('schema_version');
    return false;
  } catch {
    // Locked, or unreadable to this user: either way nothing shows that its process is gone.
    return existsSync(lockFile(home, id));
  } finally {
    probe?.close();
  }
}

function forgetOwner(home: string, id: string): void {
  try {
    rmSync(lockFile(home, id), { force: true });
    rmSync(addressOfOwner(id), { force: true });
  } catch {
    // Windows refuses while another process is probing it. An unlocked file means the same as none.
  }
}
