// The files of a run: where their bytes come from, and the text that is read from them.
import type { AttachedFile } from '../../engine/run-inputs.ts';
import { readBlob } from '../../library/blobs.ts';
import type { RunFile } from '../../library/runs/setup.ts';
import { causeOf, RepriseError } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { groupOf } from '../../messages/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { App } from '../app.ts';
import { readDocument, type ReadOptions } from '../documents/index.ts';
import { inspectFiles, type InspectedFile } from '../files/index.ts';
import type { StoredRun } from '../history/load.ts';
import type { RunChoices } from './request.ts';
import type { RunSubject } from './subject.ts';

/** A file that the run will be given. */
export interface UsableFile {
  stored: RunFile;
  attached: AttachedFile;
  bytes: Uint8Array;
}

export interface CheckedFile {
  inspected: InspectedFile;
  /** Absent if a blocker says why the file is left out. */
  usable?: UsableFile;
  findings: Finding[];
}

export interface CheckedFiles {
  files: CheckedFile[];
  findings: Finding[];
}

function warningAbout(name: string, warning: Note): Finding {
  return { ...finding('run-file-doubtful', { name, cause: warning }), file: name };
}

async function read(app: App, inspected: InspectedFile, options: ReadOptions): Promise<CheckedFile> {
  const { name, path, bytes, sha256, origin } = inspected;
  if (!bytes || sha256 === null) return { inspected, findings: [] };
  try {
    const source = { name, bytes, sha256, encoding: inspected.encoding };
    const {
      kind,
      encoding,
      warnings,
      pagesToRecognise: _,
      ...attached
    } = await readDocument(app, source, options.signal, options);
    const stored = { name, path, sha256, sizeBytes: bytes.length, kind, encoding, origin };
    const findings = warnings.map((warning) => warningAbout(name, warning));
    return { inspected, usable: { stored, attached, bytes }, findings };
  } catch (error) {
    if (!(error instanceof RepriseError) || groupOf(error.code) === 'library') throw error;
    const params = { name, ...causeOf(error) };
    return { inspected, findings: [{ ...finding('run-file-refused', params), file: name }] };
  }
}

/** With the text that was read then, so that a better reader does not change a rerun's prompts. */
function filesAsTheyWere(app: App, { setup }: StoredRun): CheckedFile[] {
  return setup.files.flatMap((stored, index) => {
    const attached = setup.inputs.files[index];
    if (!attached) return [];
    const bytes = readBlob(app.library, stored.sha256);
    const inspected: InspectedFile = {
      ...stored,
      origin: stored.origin ?? 'saved',
      state: 'same',
      hasStoredCopy: true,
      usesStoredCopy: true,
    };
    return [{ inspected, usable: { stored, attached, bytes }, findings: [] }];
  });
}

/** A file that was attached for the earlier run alone, read again from its path if it is still there. */
async function reread(app: App, past: CheckedFile, options: ReadOptions): Promise<CheckedFile> {
  const { name, path, sha256 } = past.inspected;
  if (path === null) return past;
  const [today] = (await inspectFiles(app, undefined, { extra: [{ path }] })).files;
  if (today?.bytes) return today.sha256 === sha256 ? past : read(app, today, options);
  return { ...past, findings: [{ ...finding('run-file-from-record', { name, path }), file: name }] };
}

const nameOf = (file: CheckedFile): string => file.inspected.name.normalize();

/** Of files with one name the last is taken. It keeps the place of the first, and so its place in prompts. */
function gather(inOrder: CheckedFile[], findings: Finding[]): CheckedFiles {
  const files = [...new Map(inOrder.map((file) => [nameOf(file), file])).values()];
  return { files, findings: [...findings, ...files.flatMap((file) => file.findings)] };
}

const isForOneRun = (file: CheckedFile): boolean => file.inspected.origin === 'run';

export async function checkFiles(
  app: App,
  { chainId, earlier, readsFiles }: RunSubject,
  { files: extra, savedFiles = true, storedFiles, trust }: RunChoices,
  reading: ReadOptions = {},
): Promise<CheckedFiles> {
  const options = { extra, savedFiles, storedFiles, trust };
  const { files, findings } = await inspectFiles(app, readsFiles ? chainId : undefined, options);
  const today: CheckedFile[] = [];
  for (const file of files) today.push(await read(app, file, reading));
  const past = earlier ? filesAsTheyWere(app, earlier) : [];
  if (!readsFiles) return gather([...(savedFiles ? past : past.filter(isForOneRun)), ...today], findings);

  // What was attached for the earlier run outranks the chain's own files, and yields to what is attached for this one.
  const given = new Set(today.filter(isForOneRun).map(nameOf));
  const carried = past.filter((file) => isForOneRun(file) && !given.has(nameOf(file)));
  return gather(
    [...today, ...(await Promise.all(carried.map((file) => reread(app, file, reading))))],
    findings.filter(({ file = '' }) => !carried.some((one) => nameOf(one) === file.normalize())),
  );
}
