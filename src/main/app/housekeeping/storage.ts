import { readdirSync, statSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { countRuns } from '../../library/bin.ts';
import { countChains } from '../../library/chains/listing.ts';
import { databaseFile } from '../../library/library.ts';
import { spaceByKind } from '../../library/space.ts';
import type { App } from '../app.ts';

export interface StorageReport {
  home: string;
  chains: number;
  runs: number;
  bin: { chains: number; runs: number };
  /** `files`, `runs` and `extractedText` are parts of `database`. With `skills` and `backups` that makes `total`. */
  bytes: Record<'total' | 'database' | 'files' | 'runs' | 'extractedText' | 'skills' | 'backups', number>;
}

const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

function folderSize(folder: string): number {
  if (!existsSync(folder)) return 0;
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((total, entry) => total + sizeOf(join(entry.parentPath, entry.name)), 0);
}

export function bytesOnDisk({ home }: App): Record<'total' | 'database' | 'skills' | 'backups', number> {
  const database = sizeOf(databaseFile(home)) + sizeOf(`${databaseFile(home)}-wal`);
  const skills = folderSize(join(home, 'skills')) + folderSize(join(home, 'workspaces'));
  const backups = folderSize(join(home, 'backups'));
  return { total: database + skills + backups, database, skills, backups };
}

export function storageReport(app: App): StorageReport {
  const { library } = app;
  const counts = (inBin: boolean): StorageReport['bin'] => ({
    chains: countChains(library, { inBin }),
    runs: countRuns(library, { inBin }),
  });
  return {
    home: app.home,
    ...counts(false),
    bin: counts(true),
    bytes: { ...bytesOnDisk(app), ...spaceByKind(library) },
  };
}

/** Reads every page of the database. */
export function checkLibrary(app: App): StorageReport | { damage: string } {
  const verdict = app.library.sqlite.pragma('quick_check(1)', { simple: true });
  return verdict === 'ok' ? storageReport(app) : { damage: String(verdict) };
}
