import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, RepriseError, type ErrorCode } from '../../../messages/errors/index.ts';
import { groupOf } from '../../../messages/index.ts';
import type { Note } from '../../../messages/notes/index.ts';
import type { Params } from '../../../messages/wording.ts';
import { explainStorageFailure, type App } from '../../app.ts';
import type { ImportUpload } from './sources.ts';

export interface ImportReport {
  /** `added` is false for what the library already had. */
  chains: { id: string; name: string; source: string; added: boolean }[];
  runs: { id: string; source: string; added: boolean }[];
  failed: { source: string; message: string; code: ErrorCode; params: Params }[];
  notes: (Note & { source: string })[];
  /** What was imported before the cancel stays. */
  cancelled: boolean;
}

/** One import as it goes. */
export interface ImportJob {
  app: App;
  tags: readonly string[];
  signal?: AbortSignal;
  report: ImportReport;
  /** By file name in NFC. The files that chains list are looked for among these. */
  uploads: ReadonlyMap<string, readonly ImportUpload[]>;
  /** The names of the files that imported chains list. Such a file is a document, not a failed import. */
  listedFiles: Set<string>;
  /** The CARE runs that were met in an index, and so need not be read from their replay files again. */
  indexedRuns: Map<string, 'replay-read' | 'replay-unreadable'>;
  /** While a bundle is read: how many items it holds, and how many had been met before it. */
  inFile?: { from: number; items: number };
}

export const itemsMet = ({ report }: ImportJob): number =>
  report.chains.length + report.runs.length + report.failed.length;

export function createJob(
  app: App,
  options: Partial<Pick<ImportJob, 'tags' | 'signal' | 'uploads'>> = {},
): ImportJob {
  return {
    app,
    tags: options.tags ?? [],
    signal: options.signal,
    uploads: options.uploads ?? new Map(),
    report: { chains: [], runs: [], failed: [], notes: [], cancelled: false },
    listedFiles: new Set(),
    indexedRuns: new Map(),
  };
}

export function addNote({ report }: ImportJob, source: string, note: Note): void {
  report.notes.push({ source, ...note });
}

/** A library that is full or damaged would fail every file that follows, so that ends the import. */
export function addFailure({ app, report }: ImportJob, source: string, thrown: unknown): void {
  const explained = explainStorageFailure(thrown, app.home);
  if (explained instanceof RepriseError && groupOf(explained.code) === 'library') throw explained;
  const { message, code, reason } =
    explained instanceof RepriseError
      ? explained
      : new RepriseError('import-unexpected', { cause: messageOf(explained) });
  report.failed.push({ source, message, code, params: reason.params });
}

/** Imports one file, member or line, unless the import was cancelled. Its failure stops nothing else. */
export async function attempt(
  job: ImportJob,
  source: string,
  work: () => Promise<void> | void,
): Promise<void> {
  if (job.signal?.aborted) return;
  // SQLite is synchronous. Without a pause, a long log would keep the window and Ctrl-C waiting.
  await nextTurn();
  try {
    await work();
  } catch (error) {
    if (!job.signal?.aborted) addFailure(job, source, error);
  }
}
