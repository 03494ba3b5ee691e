// What the library's bytes are spent on, and giving back those that nothing needs.
import { emptyLog, type Library } from './library.ts';
import { withoutForeignKeys } from './migrate.ts';
import { inPortions, inPortionsOf } from './portions.ts';
import { advance, stageOf, type BulkWatch } from './progress.ts';
import { isOutOfSpace } from './reserve.ts';

/** Read from the schema, so that a new table can never lose its blobs by being left off a list. */
function blobsNamedBy(
  { sqlite }: Library,
  isWanted: (table: string) => boolean,
  test = 'is not null',
): string {
  return sqlite
    .prepare<[], { owner: string; field: string }>(
      `select tables.name as owner, keys."from" as field
       from sqlite_schema as tables, pragma_foreign_key_list(tables.name) as keys
       where tables.type = 'table' and keys."table" = 'blobs'`,
    )
    .all()
    .filter(({ owner }) => isWanted(owner))
    .map(({ owner, field }) => `select "${field}" from "${owner}" where "${field}" ${test}`)
    .join(' union all ');
}

/** Deletes the rows whose hash `keepers` does not give. Each portion asks again, since others write in between. */
async function deleteUnkept(
  library: Library,
  { table, column, keepers }: { table: string; column: string; keepers: (test: string) => string },
  watch: BulkWatch,
): Promise<void> {
  const { sqlite } = library;
  const unkept = sqlite
    .prepare(`select distinct ${column} from ${table} where ${column} not in (${keepers('is not null')})`)
    .pluck()
    .all();
  const isListed = 'in (select value from json_each(:some))';
  const remove = sqlite.prepare(
    `delete from ${table} where ${column} ${isListed} and ${column} not in (${keepers(isListed)})`,
  );
  const removeSome = (some: unknown[]): unknown =>
    withoutForeignKeys(sqlite, () => library.write(() => remove.run({ some: JSON.stringify(some) })));
  await inPortionsOf(library, unkept, removeSome, watch);
}

async function shrinkFile(library: Library, watch: BulkWatch): Promise<void> {
  const { sqlite } = library;
  const freePages = (): number => Number(sqlite.pragma('freelist_count', { simple: true }));
  const atFirst = freePages();
  function giveBack(pages: number): boolean {
    const before = freePages();
    library.write(() => sqlite.exec(`pragma incremental_vacuum(${pages})`));
    const left = freePages();
    advance(watch, atFirst - left, atFirst);
    return left > 0 && left < before;
  }
  await inPortions(library, 2000, giveBack, watch.signal);
}

/** A deleted row's words stay in a search index until its parts are merged. */
async function mergeIndex(library: Library, index: string, signal?: AbortSignal): Promise<void> {
  const { sqlite } = library;
  const changes = (): number => Number(sqlite.prepare('select total_changes()').pluck().get());
  // A negative number of pages begins a merge of all parts, and a positive one goes on with it.
  let sign = -1;
  function merge(pages: number): boolean {
    const before = changes();
    library.write(() =>
      sqlite.exec(`insert into ${index} (${index}, rank) values ('merge', ${sign * pages})`),
    );
    sign = 1;
    return changes() - before > 1;
  }
  await inPortions(library, 500, merge, signal);
}

/** Deletes the blobs that nothing names, with the texts extracted from them, and shrinks the file. */
export async function freeUnusedSpace(library: Library, watch: BulkWatch = {}): Promise<void> {
  const { home } = library;
  const files = (test: string): string => blobsNamedBy(library, (table) => table !== 'extractions', test);
  const named = (test: string): string => blobsNamedBy(library, () => true, test);
  const stored = (test: string): string => `select sha256 from blobs where sha256 ${test}`;
  const stage = (from: number, to: number): BulkWatch => stageOf(watch, from, to);
  await deleteUnkept(library, { table: 'extractions', column: 'file_sha256', keepers: files }, stage(0, 0.1));
  await deleteUnkept(library, { table: 'blobs', column: 'sha256', keepers: named }, stage(0.1, 0.4));
  await deleteUnkept(library, { table: 'blob_parts', column: 'sha256', keepers: stored }, stage(0.4, 0.5));
  try {
    await shrinkFile(library, stage(0.5, 0.9));
    for (const index of ['chain_search', 'run_search']) await mergeIndex(library, index, watch.signal);
    await shrinkFile(library, stage(0.9, 0.99));
  } catch (error) {
    // The room has been freed within the file, where the library will use it again.
    if (!isOutOfSpace(error, home)) throw error;
  }
  emptyLog(library);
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
