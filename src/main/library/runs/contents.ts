// Reading and writing what a run holds: its setup, its events and the blobs that they refer to.
import { and, eq, gt, sql } from 'drizzle-orm';
import type { RunEvent } from '../../log/events.ts';
import { viewOf } from '../../log/reducer.ts';
import type { RunView } from '../../log/run-view.ts';
import { putBlob, putContent, readBlob, type Content } from '../blobs.ts';
import { prepared, type Library } from '../library.ts';
import { pack, unpack } from './packing.ts';
import { runBlobs, runEvents, runs } from './schema.ts';
import type { RunSetup } from './setup.ts';

/** Keeps a row small enough to send to a window in one piece. */
export const mostEventsInRow = 1000;

const run = sql.placeholder('run');

const insertReference = prepared(({ db }) =>
  db
    .insert(runBlobs)
    .values({ run, sha256: sql.placeholder('sha256') })
    .onConflictDoNothing()
    .prepare(),
);
const insertEvents = prepared(({ db }) =>
  db
    .insert(runEvents)
    .values({ run, data: sql.placeholder('data') })
    .prepare(),
);
const selectEvents = prepared(({ db }) =>
  db
    .select({ id: runEvents.id, data: runEvents.data })
    .from(runEvents)
    .where(and(eq(runEvents.run, run), gt(runEvents.id, sql.placeholder('after'))))
    .orderBy(runEvents.id)
    .limit(sql.placeholder('limit'))
    .prepare(),
);

/** Stores content for as long as the run exists. Call it, like the other writers here, inside `library.write`. */
function keepBlob(library: Library, key: number, content: Uint8Array | string, known?: string): string {
  const sha256 = putBlob(library, content, known);
  insertReference(library).run({ run: key, sha256 });
  return sha256;
}

/** The same for a file that may be too large to be in memory. */
export function keepFile(library: Library, key: number, sha256: string, file: Uint8Array | Content): void {
  if (file instanceof Uint8Array) putBlob(library, file, sha256);
  else putContent(library, file);
  insertReference(library).run({ run: key, sha256 });
}

export function writeSetup(library: Library, key: number, setup: RunSetup): string {
  const packed = pack(setup, (text) => keepBlob(library, key, text));
  const sha256 = keepBlob(library, key, packed);
  library.db.update(runs).set({ setup: sha256 }).where(eq(runs.key, key)).run();
  return sha256;
}

export function readSetup(library: Library, { setup }: { setup: string }): RunSetup {
  return unpack(readBlob(library, setup), (sha256, encoding) =>
    readBlob(library, sha256).toString(encoding),
  ) as RunSetup;
}

export function writeEvents(library: Library, key: number, events: readonly RunEvent[]): void {
  for (let start = 0; start < events.length; start += mostEventsInRow) {
    const some = events.slice(start, start + mostEventsInRow);
    insertEvents(library).run({ run: key, data: pack(some, (text) => keepBlob(library, key, text)) });
  }
}

/** The events stored after a cursor, at most `flushes` rows of them, and the cursor to go on from. */
export function readEvents(
  library: Library,
  key: number,
  { after = 0, flushes = -1 } = {},
): { events: RunEvent[]; cursor: number } {
  const rows = selectEvents(library).all({ run: key, after, limit: flushes });
  // A text that many events repeat is then one string in memory too.
  const texts = new Map<string, string>();
  const readText = (sha256: string, encoding: BufferEncoding): string => {
    const text = texts.get(encoding + sha256) ?? readBlob(library, sha256).toString(encoding);
    texts.set(encoding + sha256, text);
    return text;
  };
  return {
    events: rows.flatMap(({ data }) => unpack(data, readText) as RunEvent[]),
    cursor: rows.at(-1)?.id ?? after,
  };
}

export function readContents(
  library: Library,
  row: { key: number; setup: string },
): { setup: RunSetup; events: RunEvent[]; view: RunView } {
  const { events } = readEvents(library, row.key);
  return { setup: readSetup(library, row), events, view: viewOf(events) };
}
