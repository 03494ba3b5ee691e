// What a run would be given. Content is compared, never just size or time, and the bytes that were compared go on.
import { parse } from 'node:path';
import { limits } from '../../adapters/extract/extraction.ts';
import { namesOf } from '../../engine/run-inputs.ts';
import { approvalState, type Approvable } from '../../library/approvals.ts';
import { blobSize, putBlob, readBlobInTurns } from '../../library/blobs.ts';
import { filesOf, updateFile, type SavedFile } from '../../library/chains/files.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import type { App } from '../app.ts';
import { isSameName, reach } from './paths.ts';
import { contentOf, tryReading, type HashedBytes, type ReadFault } from './read.ts';
import { contentName, differsFromEntry, locate, type GivenFile } from './saved-file.ts';

export type FileState = 'same' | 'changed' | 'missing' | 'unapproved';

export interface InspectedFile {
  name: string;
  /** Of a file for one run: the name of the chain's file that it takes the place of. */
  standsFor?: string;
  /** Of a saved file: the name that goes with its content, which is `name` unless it was replaced. */
  contentName?: string;
  /** Null if the stored copy or the upload is the file. */
  path: string | null;
  /** A file that is there but cannot be read counts as missing. Its finding gives the cause. */
  state: FileState;
  origin: 'saved' | 'run';
  /** Of `bytes`, or with none, the last that is known. */
  sha256: string | null;
  sizeBytes: number | null;
  encoding?: string;
  hasStoredCopy: boolean;
  usesStoredCopy: boolean;
  /** What to approve, while the file is unapproved. */
  approval?: Approvable;
  /** Absent if the file cannot be used. A blocker then says why. */
  bytes?: Uint8Array;
}

type FileNames = Pick<InspectedFile, 'name' | 'standsFor'>;

/** A run has one file in each place. */
export const placeOf = ({ name, standsFor = name }: FileNames): string => standsFor.normalize();

export interface FileOptions {
  /** For this run only. Each replaces the saved file that it stands for, else that of the same name. */
  extra?: readonly GivenFile[];
  /** Files that the run has from elsewhere, whose names a stand-in must not take. */
  others?: readonly FileNames[];
  /** False leaves the chain's own files out. */
  savedFiles?: boolean;
  /** Use the stored copies: of all files that have one, or of those named. */
  storedFiles?: boolean | readonly string[];
  /** Approve every path, this once. */
  trust?: boolean;
}

type Inspection = [file: InspectedFile, finding?: Finding];

/** What is at a saved path today. */
type PathToday =
  | { state: 'same' | 'changed'; content: HashedBytes }
  | { state: 'missing'; fault: ReadFault }
  | { state: 'unapproved'; approval: Approvable };

const using = ({ bytes, sha256 }: HashedBytes): Pick<InspectedFile, 'bytes' | 'sha256' | 'sizeBytes'> => ({
  bytes,
  sha256,
  sizeBytes: bytes.length,
});

function faultFinding(fault: ReadFault, name: string, path: string, hasStoredCopy: boolean): Finding {
  if (fault === 'missing' && hasStoredCopy) return finding('file-missing-copy-kept', { name, path });
  return finding(`file-${fault}`, { name, path, limit: limits.fileMegabytes });
}

/** The approval is for where the path leads, so it lapses when a link is turned elsewhere. */
export function approvalFor(path: string, realPath: string): Approvable {
  return { kind: 'file', subject: path, digest: realPath };
}

async function look(
  app: App,
  chainId: string,
  saved: SavedFile,
  path: string,
  trust = false,
): Promise<PathToday> {
  const reached = reach(path, saved.trustedRoot);
  if (!reached) return { state: 'missing', fault: 'missing' };
  const approval = approvalFor(path, reached.realPath);
  if (!reached.isTrusted && !trust && approvalState(app.library, chainId, approval) !== 'approved')
    return { state: 'unapproved', approval };
  const content = await tryReading(reached.realPath);
  if (typeof content === 'string') return { state: 'missing', fault: content };
  const isSame =
    content.sha256 === saved.copySha256
      ? !saved.isCopyInDoubt
      : !differsFromEntry(saved.entry, content) && (saved.copySha256 === null || saved.isCopyInDoubt);
  return { state: isSame ? 'same' : 'changed', content };
}

export async function inspectSaved(
  app: App,
  chainId: string,
  saved: SavedFile,
  { storedFiles = false, trust }: FileOptions,
): Promise<Inspection> {
  const { name, path, copySha256: copy, entry } = saved;
  const known = {
    name,
    contentName: contentName(saved),
    path,
    origin: 'saved' as const,
    sha256: copy ?? entry.sha256,
    sizeBytes: (copy === null ? undefined : blobSize(app.library, copy)) ?? entry.size_bytes,
    encoding: saved.encoding ?? undefined,
    hasStoredCopy: copy !== null,
    usesStoredCopy: false,
  };
  const fromCopy = async (sha256: string, state: FileState): Promise<InspectedFile> => ({
    ...known,
    ...using({ bytes: await readBlobInTurns(app.library, sha256), sha256 }),
    state,
    usesStoredCopy: true,
  });
  if (path === null && copy !== null)
    return saved.isCopyInDoubt
      ? [await fromCopy(copy, 'changed'), finding('file-changed', { name })]
      : [await fromCopy(copy, 'same')];

  const sight = await look(app, chainId, saved, path ?? name, trust);
  const wantsCopy =
    typeof storedFiles === 'boolean' ? storedFiles : storedFiles.some((chosen) => isSameName(chosen, name));
  if (sight.state !== 'same' && wantsCopy && copy !== null)
    return [await fromCopy(copy, sight.state), finding('file-from-stored-copy', { name })];

  switch (sight.state) {
    case 'same':
      return [{ ...known, ...using(sight.content), state: 'same' }];
    case 'changed':
      return [{ ...known, ...using(sight.content), state: 'changed' }, finding('file-changed', { name })];
    case 'missing':
      return [{ ...known, state: 'missing' }, faultFinding(sight.fault, name, path ?? name, copy !== null)];
    case 'unapproved': {
      const { subject, digest } = sight.approval;
      const shown = subject === digest ? subject : `${subject} → ${digest}`;
      return [{ ...known, ...sight }, finding('file-unapproved', { name, path: shown })];
    }
  }
}

async function inspectGiven(given: GivenFile, { name, standsFor }: FileNames): Promise<Inspection> {
  const { path } = locate(given);
  const content = 'bytes' in given ? contentOf(given.bytes) : await tryReading(path ?? name);
  const known = {
    name,
    standsFor,
    path,
    origin: 'run' as const,
    encoding: given.encoding,
    hasStoredCopy: false,
    usesStoredCopy: false,
  };
  if (typeof content !== 'string') return [{ ...known, ...using(content), state: 'same' }];
  return [
    { ...known, state: 'missing', sha256: null, sizeBytes: null },
    faultFinding(content, name, path ?? name, false),
  ];
}

/** Of files with one name, or that stand for one, the last counts. */
export function lastOfEachName<File extends FileNames>(
  files: readonly File[],
): { kept: File[]; repeatedNames: string[] } {
  const groups = [...Map.groupBy(files, placeOf).values()];
  return {
    kept: groups.flatMap((group) => group.slice(-1)),
    repeatedNames: groups.flatMap((group) => group[1]?.standsFor ?? group[1]?.name ?? []),
  };
}

/** A stand-in whose name another of the run's files has is told from it by its place: `report (old.txt).pdf`. */
function distinctNames(file: FileNames, all: readonly FileNames[]): FileNames {
  const { name, standsFor } = file;
  if (standsFor === undefined || isSameName(name, standsFor)) return { name };
  const taken = all.filter((other) => placeOf(other) !== placeOf(file)).flatMap(namesOf);
  if (!taken.some((other) => isSameName(other, name))) return { name, standsFor };
  const { name: stem, ext } = parse(name);
  return { name: `${stem} (${standsFor})${ext}`, standsFor };
}

/** The state and the bytes of each file. It writes nothing, and reads no path that lacks approval. */
export async function inspectFiles(
  app: App,
  chainId: string | undefined,
  options: FileOptions = {},
): Promise<{ files: InspectedFile[]; findings: Finding[] }> {
  const extra = lastOfEachName(
    (options.extra ?? []).map((given) => ({ ...locate(given), standsFor: given.standsFor, given })),
  );
  const replaced = new Set(extra.kept.map(placeOf));
  const own = chainId === undefined || options.savedFiles === false ? [] : filesOf(app.library, chainId);
  const saved = lastOfEachName(own.filter(({ name }) => !replaced.has(name.normalize())));

  const inspections: Inspection[] = [];
  for (const file of saved.kept) inspections.push(await inspectSaved(app, file.chainId, file, options));
  const all = [...saved.kept, ...extra.kept, ...(options.others ?? [])];
  for (const file of extra.kept) inspections.push(await inspectGiven(file.given, distinctNames(file, all)));
  return {
    files: inspections.map(([file]) => file),
    findings: [
      ...inspections.flatMap(([file, found]) => (found ? { ...found, file: file.name } : [])),
      ...[...saved.repeatedNames, ...extra.repeatedNames].map((name) => ({
        ...finding('file-name-repeated', { name }),
        file: name,
      })),
    ],
  };
}

/** When a run starts, what it read at the chain's paths becomes their stored copies, and no copy is in doubt. */
export function keepFiles(app: App, chainId: string, files: readonly InspectedFile[]): void {
  const { library } = app;
  const read = new Map(
    files
      .filter(({ origin, usesStoredCopy, path }) => origin === 'saved' && (!usesStoredCopy || path === null))
      .map((file) => [file.path ?? file.name, file]),
  );
  if (read.size === 0) return;
  library.write(() => {
    for (const saved of filesOf(library, chainId)) {
      const { bytes, sha256 } = read.get(saved.path ?? saved.name) ?? {};
      if (!bytes || !sha256 || (sha256 === saved.copySha256 && !saved.isCopyInDoubt)) continue;
      updateFile(library, saved, { copySha256: putBlob(library, bytes, sha256), isCopyInDoubt: false });
      app.changes.publish('chains');
    }
  });
}
