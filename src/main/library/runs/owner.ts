// Whether the process that runs something is still there. It holds a file lock.
// A heartbeat would lapse when a laptop sleeps, and a process id gets reused.
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { holdLock, isLockHeld, removeLock } from '../file-lock.ts';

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
  const unlock = holdLock(lockFile(home, id));
  return {
    id,
    release() {
      unlock();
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
    if (owner === null || isLockHeld(lockFile(home, owner))) return [];
    const rows = release(owner);
    forgetOwner(home, owner);
    return rows;
  });
}

/** Whether any process is at work that a restore would cut in two: a run, a batch, an import or emptying the bin. */
export function isAnyOwnerAlive(home: string): boolean {
  const folder = lockFolder(home);
  const locks = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.lock')) : [];
  return locks.some((name) => isLockHeld(join(folder, name)));
}

function forgetOwner(home: string, id: string): void {
  removeLock(lockFile(home, id));
  removeLock(addressOfOwner(id));
}
