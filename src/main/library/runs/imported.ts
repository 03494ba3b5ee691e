// Runs that were made elsewhere: by CARL, by CARE, or in another library.
import { and, eq, isNull, sql } from 'drizzle-orm';
import type { JsonObject } from '../../chain/json.ts';
import { defaultTemperature, type RunInputs } from '../../engine/run-inputs.ts';
import type { RunEvent } from '../../log/events.ts';
import { viewOf } from '../../log/reducer.ts';
import { isLive, type RunStatus } from '../../log/run-status.ts';
import { sha256Of, type Content } from '../blobs.ts';
import { newId } from '../ids.ts';
import { prepared, type Library } from '../library.ts';
import { writeEvents } from './contents.ts';
import { insertFollowUp, type FollowUp } from './follow-ups.ts';
import { indexRun, insertRun, runWithId, updateRun, type NewRun, type RunRow } from './rows.ts';
import { runs } from './schema.ts';
import type { RunSetup } from './setup.ts';

export interface ImportedRun {
  /** Its id in the library that made it. */
  id?: string;
  /** Equal for runs that are the same. */
  importKey: string;
  chainId?: string | null;
  chainVersion?: string | null;
  chainEntityId?: string | null;
  chainName: string;
  chainText?: string | null;
  status: RunStatus;
  startedAt: number;
  finishedAt: number;
  task: string;
  files: { name: string; text: string; bytes?: Uint8Array }[];
  /** Whatever else is known of what it was given. */
  inputs?: Partial<Omit<RunInputs, 'input' | 'files'>>;
  record: JsonObject;
  /** What the screen shows of it. */
  events: RunEvent[];
  followUps?: FollowUp[];
  /** Totals that the events do not give. */
  totals?: Pick<NewRun, 'tokens' | 'cost' | 'duration'>;
}

export interface ForeignRun {
  row: Omit<NewRun, 'owner' | 'deletedAt'>;
  setup: RunSetup;
  events: RunEvent[];
  followUps?: FollowUp[];
  /** The bytes of its files, by SHA-256. */
  contents: ReadonlyMap<string, Uint8Array | Content>;
}

const selectByImportKey = prepared(({ db }) =>
  db
    .select()
    .from(runs)
    .where(eq(runs.importKey, sql.placeholder('importKey')))
    .prepare(),
);

function findSame(library: Library, { id, importKey }: ForeignRun['row']): RunRow | undefined {
  return runWithId(library, id) ?? (importKey ? selectByImportKey(library).get({ importKey }) : undefined);
}

/** Consent, servers and paths from elsewhere would let a rerun reach what nobody here has approved. */
function withoutReach(setup: RunSetup): RunSetup {
  return { ...setup, local: undefined, files: setup.files.map((file) => ({ ...file, path: null })) };
}

/** A run that is already there is left as it is, but for coming back from the bin. */
export function storeForeignRun(
  library: Library,
  { row, setup, events, contents, followUps = [] }: ForeignRun,
): { id: string; added: boolean } {
  return library.write(() => {
    const same = findSame(library, row);
    if (same?.deletedAt) updateRun(library, same.key, { deletedAt: null });
    if (same) return { id: same.id, added: same.deletedAt !== null };

    const status = isLive(row.status) ? 'interrupted' : row.status;
    const view = viewOf(events);
    const inserted = insertRun(library, { ...row, status }, withoutReach(setup), contents, view);
    writeEvents(library, inserted.key, events);
    for (const followUp of followUps) insertFollowUp(library, inserted.key, followUp);
    if (followUps.length > 0) indexRun(library, inserted, setup, view);
    return { id: row.id, added: true };
  });
}

export function storeImportedRun(library: Library, run: ImportedRun): { id: string; added: boolean } {
  const files = run.files.map(({ name, text, bytes = Buffer.from(text) }) => ({
    name,
    text,
    bytes,
    sha256: sha256Of(bytes),
  }));
  const { importKey, chainId, chainVersion, chainEntityId, chainName, status } = run;
  return storeForeignRun(library, {
    row: {
      id: run.id ?? newId(),
      importKey,
      chainId,
      chainVersion,
      chainEntityId,
      chainName,
      status,
      startedAt: Math.round(run.startedAt),
      updatedAt: Math.round(run.finishedAt),
      ...run.totals,
    },
    setup: {
      chainText: run.chainText ?? null,
      inputs: {
        language: 'en',
        systemPrompt: '',
        model: { model: '', temperature: defaultTemperature, max_tokens: null },
        ...run.inputs,
        input: run.task,
        files: files.map(({ name, text }) => ({ name, text })),
      },
      files: files.map(({ name, sha256, bytes }) => ({
        name,
        path: null,
        sha256,
        sizeBytes: bytes.length,
        kind: 'text',
      })),
      budget: {},
      record: run.record,
    },
    events: run.events,
    followUps: run.followUps,
    contents: new Map(files.map(({ sha256, bytes }) => [sha256, bytes])),
  });
}

/** Gives a chain the runs that were imported before it. */
export function adoptRuns(library: Library, entityId: string, chainId: string): void {
  const isOrphan = and(eq(runs.chainEntityId, entityId), isNull(runs.chainId));
  library.write(() => library.db.update(runs).set({ chainId }).where(isOrphan).run());
}
