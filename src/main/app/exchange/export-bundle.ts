import { and, eq, isNull } from 'drizzle-orm';
import { stringifyJson } from '../../chain/json-text.ts';
import { readBlob } from '../../library/blobs.ts';
import { listRunOutputs } from '../../library/runs/outputs.ts';
import { runs } from '../../library/runs/schema.ts';
import { note, type Note } from '../../messages/notes/index.ts';
import type { App } from '../app.ts';
import { exportChain, type SavedChain } from '../chains/index.ts';
import { inspectFiles } from '../files/index.ts';
import { loadRun } from '../history/load.ts';
import { writeArchive } from './archive.ts';
import {
  contentPath,
  manifestPath,
  packedRunSchema,
  schemaVersion,
  type ChainEntry,
} from './bundle-format.ts';

type Extras = NonNullable<ChainEntry['reprise']>;

interface Packing {
  app: App;
  members: Map<string, Uint8Array>;
  notes: Note[];
}

export interface Bundle {
  archive: Blob;
  files: number;
  runs: number;
  notes: Note[];
}

/** What a run would read today, or failing that the stored copy. */
async function packFiles({ app, members, notes }: Packing, chainId: string): Promise<Extras['files']> {
  const { files: today } = await inspectFiles(app, chainId);
  const lacking = today.filter((file) => !file.bytes).map((file) => file.name);
  const { files } =
    lacking.length > 0 ? await inspectFiles(app, chainId, { storedFiles: lacking }) : { files: today };
  return files.flatMap(({ name, bytes, sha256, encoding }) => {
    if (bytes && sha256) members.set(contentPath(sha256), bytes);
    else notes.push(note('bundle-file-left-out', { name }));
    return bytes && sha256 ? [{ name, sha256, encoding }] : [];
  });
}

function packRun({ app, members }: Packing, id: string): Extras['runs'][number] {
  const { row, setup, events, followUps } = loadRun(app, id);
  const outputs = listRunOutputs(app.library, row.key);
  const contents = [...new Set([...setup.files, ...outputs].map(({ sha256 }) => sha256))];
  for (const sha256 of contents) {
    if (!members.has(contentPath(sha256))) members.set(contentPath(sha256), readBlob(app.library, sha256));
  }
  const file = `runs/${id}.json`;
  // Parsing keeps only the keys that the format lists.
  members.set(
    file,
    Buffer.from(stringifyJson(packedRunSchema.parse({ row, setup, events, outputs, followUps }))),
  );
  return { file, contents };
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

async function packChain(
  packing: Packing,
  saved: SavedChain,
  withRuns: boolean,
): Promise<Required<ChainEntry>> {
  const { app, members } = packing;
  const file = `chains/${saved.id}.json`;
  members.set(file, Buffer.from(exportChain(app, saved)));
  const { entity_id: entityId } = saved.envelope;
  return {
    file,
    entity_id: typeof entityId === 'string' ? entityId : '',
    display_name: saved.name,
    reprise: {
      // An unedited chain is exported as it came, without the details that came beside it.
      envelope: { description: saved.description, task_description: saved.task, tags: saved.tags },
      files: await packFiles(packing, saved.id),
      runs: withRuns ? runIdsOf(app, saved.id).map((id) => packRun(packing, id)) : [],
    },
  };
}

/** Chains with their files, ready to run in another library. It holds no approval, endpoint or key. */
export async function exportBundle(
  app: App,
  chains: readonly SavedChain[],
  { withRuns = false } = {},
): Promise<Bundle> {
  const packing: Packing = { app, members: new Map(), notes: [] };
  const entries: Required<ChainEntry>[] = [];
  for (const saved of chains) entries.push(await packChain(packing, saved, withRuns));
  const manifest = {
    schema_version: schemaVersion,
    created_at: new Date().toISOString(),
    chains: entries,
    agent_skills: [],
  };
  const members = new Map([
    [manifestPath, Buffer.from(stringifyJson(manifest, 2))] as const,
    ...packing.members,
  ]);
  return {
    archive: await writeArchive(members),
    files: entries.flatMap(({ reprise }) => reprise.files).length,
    runs: entries.flatMap(({ reprise }) => reprise.runs).length,
    notes: packing.notes,
  };
}
