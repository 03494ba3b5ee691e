import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileName } from '../../../chain/provenance.ts';
import { becomeOwner } from '../../../library/runs/owner.ts';
import { RepriseError } from '../../../messages/errors/index.ts';
import { note } from '../../../messages/notes/index.ts';
import type { App } from '../../app.ts';
import { expandHome } from '../../files/paths.ts';
import { starterUploads } from '../starters.ts';
import {
  addFailure,
  addNote,
  attempt,
  createJob,
  itemsMet,
  type ImportReport,
  type ImportJob,
} from './job.ts';
import { importSource } from './source.ts';
import {
  fileSource,
  filesIn,
  kindAt,
  uploadSources,
  type ImportSource,
  type ImportUpload,
} from './sources.ts';

export type { ImportReport } from './job.ts';

export interface ImportRequest {
  /** Files and folders. */
  paths?: readonly string[];
  uploads?: readonly ImportUpload[];
  /** Look in CARE's usual folder. */
  care?: boolean;
  /** All the starter chains, or those with these ids. */
  starters?: boolean | readonly string[];
  /** Added to every chain that is met. */
  tags?: readonly string[];
}

export interface ImportProgress {
  /** From 0 to 1. */
  share: number;
  filesDone: number;
  files: number;
  chains: number;
  runs: number;
  failed: number;
}

export interface ImportControl {
  signal?: AbortSignal;
  /** Called a few times a second. */
  onProgress?: (progress: ImportProgress) => void;
}

const progressIntervalMs = 150;

/** CARE uses this folder on every system. */
export async function findCareFolder({ env }: App): Promise<{ path: string; exists: boolean }> {
  const path = join(env.HOME || homedir(), '.cache', 'care');
  return { path, exists: (await kindAt(path)) === 'folder' };
}

/** A folder may hold a hundred thousand files, so one that was found there stays a path until its turn. */
type Queued = ImportSource | string;

async function sourcesAt(job: ImportJob, paths: readonly string[]): Promise<Queued[]> {
  const sources: Queued[] = [];
  for (const path of paths) {
    if ((await kindAt(path)) !== 'folder') {
      sources.push(fileSource(path, true));
      continue;
    }
    for await (const file of filesIn(path, (folder, error) => addFailure(job, folder, error))) {
      if (job.signal?.aborted) return sources;
      sources.push(file);
    }
  }
  return sources;
}

async function importSources(
  job: ImportJob,
  sources: readonly Queued[],
  onFileDone: () => void,
): Promise<void> {
  const waiting: ImportSource[] = [];
  const unknown: ImportSource[] = [];
  async function take(source: ImportSource, canWait: boolean): Promise<void> {
    await attempt(job, source.label, async () => {
      const verdict = await importSource(job, source, { canWait });
      if (verdict === 'later') waiting.push(source);
      else if (verdict === 'unknown' && source.isNamed) unknown.push(source);
    });
    if (!canWait || waiting.at(-1) !== source) onFileDone();
  }
  for (const source of sources)
    await take(typeof source === 'string' ? fileSource(source, false) : source, true);
  for (const source of waiting) await take(source, false);
  for (const { label } of job.signal?.aborted ? [] : unknown) {
    if (!job.listedFiles.has(fileName(label).normalize()))
      addFailure(job, label, new RepriseError('import-unrecognised'));
  }
}

async function pathsOf(app: App, { paths = [], care }: ImportRequest): Promise<string[]> {
  if (!care) return paths.map(expandHome);
  const { path, exists } = await findCareFolder(app);
  if (!exists) throw new RepriseError('care-not-found', { path });
  return [...paths.map(expandHome), path];
}

/** Imports whatever it is given, told apart by content. A file that fails is reported, and stops nothing else. */
export async function importAll(
  app: App,
  request: ImportRequest,
  { signal, onProgress }: ImportControl = {},
): Promise<ImportReport> {
  const { starters, tags } = request;
  const paths = await pathsOf(app, request);
  const shipped = starters ? await starterUploads(starters === true ? undefined : starters) : [];
  const uploads = [...(request.uploads ?? []), ...shipped];
  const job = createJob(app, {
    tags,
    signal,
    uploads: Map.groupBy(uploads, ({ name }) => fileName(name).normalize()),
  });
  const { report } = job;
  const { chains, runs, failed, notes } = report;

  let [files, filesDone] = [0, 0];
  function tellProgress(): void {
    const ofFile = job.inFile ? (itemsMet(job) - job.inFile.from) / job.inFile.items : 0;
    const share = (filesDone + ofFile) / files || 0;
    onProgress?.({
      share,
      filesDone,
      files,
      chains: chains.length,
      runs: runs.length,
      failed: failed.length,
    });
  }
  // So that no backup is restored half way through.
  const owner = becomeOwner(app.home);
  const ticker = setInterval(tellProgress, progressIntervalMs);
  try {
    const sources = [...(await sourcesAt(job, paths)), ...uploadSources(uploads)];
    files = sources.length;
    await importSources(job, sources, () => (filesDone += 1));
  } finally {
    clearInterval(ticker);
    owner.release();
  }
  report.cancelled = signal?.aborted ?? false;
  if (!report.cancelled && [chains, runs, failed, notes].every((list) => list.length === 0))
    addNote(job, paths.join(', '), note('import-found-nothing'));
  return report;
}
