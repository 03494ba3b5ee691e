// drizzle-kit writes the migrations, but drizzle's own migrator cannot apply them safely: it reads the version
// before it takes the lock, accepts a newer database, and leaves foreign keys on while a table is rebuilt.
import Database from 'better-sqlite3';
import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RepriseError } from '../messages/errors/index.ts';
import { openScratch, sweepOldLeftovers } from './scratch.ts';

/** "RPRS" in the file's header tells a library from any other SQLite database. */
const applicationId = 0x52_50_52_53;

/** The SQL files in order. A library's `user_version` is the number of them that it has had. */
export function listMigrations(folder: string): string[] {
  const journal = readFileSync(join(folder, 'meta', '_journal.json'), 'utf8');
  const { entries } = JSON.parse(journal) as { entries: { tag: string }[] };
  return entries.map(({ tag }) => join(folder, `${tag}.sql`));
}

/** The database's version: 0 if it is empty, and undefined if it is not a library at all. */
export function versionOf(sqlite: Database.Database): number | undefined {
  // One statement, so that all three values are from before another process migrates, or all from after.
  const header = sqlite
    .prepare<[], { id: number; version: number; tables: number }>(
      `select application_id as id, user_version as version, (select count(*) from sqlite_schema) as tables
       from pragma_application_id, pragma_user_version`,
    )
    .get();
  if (header?.id === applicationId) return header.version;
  return header?.tables === 0 && header.version === 0 ? 0 : undefined;
}

/** Throws unless this release can use the database, at once or after migrating it. */
export function usableVersion(sqlite: Database.Database, migrations: readonly string[]): number {
  const home = dirname(sqlite.name);
  const version = versionOf(sqlite);
  if (version !== undefined && version <= migrations.length) return version;
  throw new RepriseError(version === undefined ? 'library-damaged' : 'library-newer', { home });
}

function copyDatabase(file: string, copy: string): void {
  // VACUUM cannot run on the connection that holds the lock.
  const reader = new Database(file, { readonly: true });
  try {
    reader.prepare('vacuum into ?').run(copy);
  } finally {
    reader.close();
  }
}

/** Rebuilding a table, or deleting blobs in bulk, must neither cascade nor look up each row's children. */
export function withoutForeignKeys<Result>(sqlite: Database.Database, transaction: () => Result): Result {
  sqlite.pragma('foreign_keys = off');
  try {
    return transaction();
  } finally {
    sqlite.pragma('foreign_keys = on');
  }
}

/** The copy gets into `backups` only whole, and only if the work is done, so that failed tries do not pile up. */
function withBackup(file: string, version: number, work: () => void): void {
  const home = dirname(file);
  sweepOldLeftovers(home);
  const scratch = openScratch(home);
  try {
    const copy = join(scratch.folder, 'before.db');
    copyDatabase(file, copy);
    work();
    mkdirSync(join(home, 'backups'), { recursive: true });
    renameSync(copy, join(home, 'backups', `version-${version}-${Date.now()}.db`));
  } finally {
    scratch.remove();
  }
}

function apply(sqlite: Database.Database, migrations: readonly string[], from: number): void {
  for (const file of migrations.slice(from)) sqlite.exec(readFileSync(file, 'utf8'));
  if (sqlite.prepare('pragma foreign_key_check').get())
    throw new RepriseError('library-not-migrated', { home: dirname(sqlite.name) });
  sqlite.pragma(`application_id = ${applicationId}`);
  sqlite.pragma(`user_version = ${migrations.length}`);
}

/** Applies what is missing, all or nothing, while other processes wait. */
export function migrate(
  sqlite: Database.Database,
  migrations: readonly string[],
  { backsUp = true } = {},
): void {
  const transaction = sqlite.transaction(() => {
    const version = usableVersion(sqlite, migrations);
    if (version === migrations.length) return;
    if (version === 0 || !backsUp) apply(sqlite, migrations, version);
    else withBackup(sqlite.name, version, () => apply(sqlite, migrations, version));
  });
  withoutForeignKeys(sqlite, () => transaction.immediate());
}
