import { and, eq, isNull } from 'drizzle-orm';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { stringifyJson } from '../../chain/json-text.ts';
import { storedContent, type Content } from '../../library/blobs.ts';
import { contentOfExample, examplesOf } from '../../library/examples/rows.ts';
import { advance, type BulkWatch } from '../../library/progress.ts';
import { readSetup } from '../../library/runs/contents.ts';
import { listRunOutputs } from '../../library/runs/outputs.ts';
import { findRunRow } from '../../library/runs/rows.ts';
import { runs } from '../../library/runs/schema.ts';
import { withScratch } from '../../library/scratch.ts';
import { note, type Note } from '../../messages/notes/index.ts';
import type { App } from '../app.ts';
import { exportChain, type SavedChain } from '../chains/index.ts';
import { streamedFiles } from '../files/streamed.ts';
import { loadRun } from '../history/load.ts';
import { memberOf, writeArchive, type NewMember } from './archive.ts';
import {
  contentPath,
  manifestPath,
  packedRunSchema,
  schemaVersion,
  type ChainEntry,
} from './bundle-format.ts';
import { writeExport } from './write-export.ts';

type Extras = NonNullable<ChainEntry['reprise']>;

/** What a bundle will hold. The manifest lists it all and comes first, so all is listed before any of it is read. */
interface Packing {
  app: App;
  watch: BulkWatch;
  /** By path: a file's content, or the way to get a chain's or a run's text. */
  members: Map<string, Content | (() => string)>;
  notes: Note[];
}

interface Bundle {
  sizeBytes: number;
  files: number;
  runs: number;
  notes: Note[];
}

/** For the progress bar: packing a chain or a run takes about as long as this many bytes of a file. */
const documentWeight = 30_000;

async function listFiles({ app, members, notes }: Packing, chainId: string): Promise<Extras['files']> {
  return (await streamedFiles(app, chainId)).flatMap(({ name, content, encoding }) => {
    if (content) members.set(contentPath(content.sha256), content);
    else notes.push(note('bundle-file-left-out', { name }));
    return content ? [{ name, sha256: content.sha256, encoding }] : [];
  });
}

function listExamples({ app: { library }, members }: Packing, chainId: string): Extras['examples'] {
  const examples = examplesOf(library, chainId).map(contentOfExample);
  if (examples.length === 0) return undefined;
  const hashes = [...new Set(examples.flatMap(({ files }) => files.map(({ sha256 }) => sha256)))];
  for (const sha256 of hashes) members.set(contentPath(sha256), storedContent(library, sha256));
  const file = `examples/${chainId}.json`;
  members.set(file, () => stringifyJson(examples));
  return { file, contents: hashes };
}

function packedRun(app: App, id: string): string {
  const { row, setup, events, followUps } = loadRun(app, id);
  const outputs = listRunOutputs(app.library, row.key);
  // Parsing keeps only the keys that the format lists.
  return stringifyJson(packedRunSchema.parse({ row, setup, events, outputs, followUps }));
}

async function listRun({ app, watch, members }: Packing, id: string): Promise<Extras['runs'][number]> {
  await nextTurn();
  watch.signal?.throwIfAborted();
  const { library } = app;
  const row = findRunRow(library, id);
  const files = [...readSetup(library, row).files, ...listRunOutputs(library, row.key)];
  const hashes = [...new Set(files.map(({ sha256 }) => sha256))];
  for (const sha256 of hashes) members.set(contentPath(sha256), storedContent(library, sha256));
  const file = `runs/${id}.json`;
  members.set(file, () => packedRun(app, id));
  return { file, contents: hashes };
}

function runIdsOf({ library }: App, chainId: string): string[] {
  const isWanted = and(eq(runs.chainId, chainId), isNull(runs.deletedAt), eq(runs.trial, false));
  return library.db
    .select({ id: runs.id })
    .from(runs)
    .where(isWanted)
    .orderBy(runs.startedAt)
    .all()
    .map(({ id }) => id);
}

async function listChain(
  packing: Packing,
  saved: SavedChain,
  withRuns: boolean,
): Promise<Required<ChainEntry>> {
  const { app, members } = packing;
  const file = `chains/${saved.id}.json`;
  members.set(file, () => exportChain(app, saved));
  const files = await listFiles(packing, saved.id);
  const listedRuns: Extras['runs'] = [];
  for (const id of withRuns ? runIdsOf(app, saved.id) : []) listedRuns.push(await listRun(packing, id));
  const { entity_id: entityId } = saved.envelope;
  return {
    file,
    entity_id: typeof entityId === 'string' ? entityId : '',
    display_name: saved.name,
    reprise: {
      // An unedited chain is exported as it came, without the details that came beside it.
      envelope: { description: saved.description, task_description: saved.task, tags: saved.tags },
      files,
      runs: listedRuns,
      examples: listExamples(packing, saved.id),
    },
  };
}

function* membersOf({ members, watch }: Packing, manifest: string): Generator<NewMember> {
  const total = members
    .values()
    .reduce((sum, member) => sum + (typeof member === 'function' ? documentWeight : member.sizeBytes), 0);
  let done = 0;
  function* counted(content: Content): Generator<Uint8Array> {
    for (const part of content.parts()) {
      advance(watch, done, total);
      yield part;
      done += part.length;
    }
  }
  yield memberOf(manifestPath, Buffer.from(manifest));
  for (const [path, member] of members) {
    advance(watch, done, total);
    if (typeof member !== 'function') yield { path, size: member.sizeBytes, parts: counted(member) };
    else {
      yield memberOf(path, Buffer.from(member()));
      done += documentWeight;
    }
  }
}

/** Chains with their files, ready to run in another library. It holds no approval, endpoint or key. */
export async function exportBundle(
  app: App,
  chains: readonly SavedChain[],
  { path, withRuns = false }: { path: string; withRuns?: boolean },
  watch: BulkWatch = {},
): Promise<Bundle> {
  const packing: Packing = { app, watch, members: new Map(), notes: [] };
  const entries: Required<ChainEntry>[] = [];
  for (const saved of chains) entries.push(await listChain(packing, saved, withRuns));
  const manifest = {
    schema_version: schemaVersion,
    created_at: new Date().toISOString(),
    chains: entries,
    agent_skills: [],
  };
  const archive = writeArchive(membersOf(packing, stringifyJson(manifest, 2)));
  await withScratch(app.home, (scratch) => writeExport(path, archive, scratch.partialFor(resolve(path))));
  return {
    sizeBytes: (await stat(path)).size,
    files: entries.flatMap(({ reprise }) => reprise.files).length,
    runs: entries.flatMap(({ reprise }) => reprise.runs).length,
    notes: packing.notes,
  };
}
