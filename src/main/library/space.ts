// What the library's bytes are spent on, and giving back those that nothing needs.
import type { Library } from './library.ts';
import { withoutForeignKeys } from './migrate.ts';

/** Read from the schema, so that a new table can never lose its blobs by being left off a list. */
function blobsNamedBy({ sqlite }: Library, isWanted: (table: string) => boolean): string {
  return sqlite
    .prepare<[], { owner: string; field: string }>(
      `select tables.name as owner, keys."from" as field
       from sqlite_schema as tables, pragma_foreign_key_list(tables.name) as keys
       where tables.type = 'table' and keys."table" = 'blobs'`,
    )
    .all()
    .filter(({ owner }) => isWanted(owner))
    .map(({ owner, field }) => `select "${field}" from "${owner}" where "${field}" is not null`)
    .join(' union all ');
}

/** Deletes the blobs that nothing names, with the texts extracted from them, and shrinks the file. */
export function freeUnusedSpace(library: Library): void {
  const { sqlite } = library;
  withoutForeignKeys(sqlite, () =>
    sqlite.exec(`
      delete from extractions where file_sha256 not in (${blobsNamedBy(library, (table) => table !== 'extractions')});
      delete from blobs where sha256 not in (${blobsNamedBy(library, () => true)});
      delete from blob_parts where sha256 not in (select sha256 from blobs);
      insert into chain_search (chain_search) values ('optimize');
      insert into run_search (run_search) values ('optimize');`),
  );
  sqlite.exec('pragma incremental_vacuum');
  sqlite.pragma('wal_checkpoint(truncate)');
}

/** Bytes as stored. A blob that several kinds share counts once, for the first of them. */
export function spaceByKind(library: Library): { files: number; runs: number; extractedText: number } {
  const sum = (query: string): number => Number(library.sqlite.prepare(query).pluck().get());
  const bytesOf = (...tables: string[]): number => {
    const named = blobsNamedBy(library, (table) => tables.includes(table));
    const total = (table: string): number =>
      sum(`select total(length(data)) from ${table} where sha256 in (${named})`);
    return total('blobs') + total('blob_parts');
  };
  const files = bytesOf('chain_files');
  const withRuns = bytesOf('chain_files', 'run_blobs');
  return {
    files,
    runs: withRuns - files + sum('select total(length(data)) from run_events'),
    extractedText: bytesOf('chain_files', 'run_blobs', 'extractions') - withRuns,
  };
}
