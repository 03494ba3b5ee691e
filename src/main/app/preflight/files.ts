// The files of a run: where their bytes come from, and the text that is read from them.
import type { AttachedFile } from '../../engine/run-inputs.ts';
import { readBlobInTurns } from '../../library/blobs.ts';
import type { RunFile } from '../../library/runs/setup.ts';
import { causeOf, RepriseError } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { groupOf } from '../../messages/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { App } from '../app.ts';
import { readDocument, type ReadOptions } from '../documents/index.ts';
import { inspectFiles, placeOf, type GivenFile, type InspectedFile } from '../files/index.ts';
import { isSameName } from '../files/paths.ts';
import { locate } from '../files/saved-file.ts';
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
  const code = warning.code === 'pages-to-recognise' ? 'scan-not-recognised' : 'run-file-doubtful';
  return { ...finding(code, { name, cause: warning }), file: name };
}

async function read(app: App, inspected: InspectedFile, options: ReadOptions): Promise<CheckedFile> {
  const { name, contentName = name, path, bytes, sha256, origin } = inspected;
  const standsFor = contentName === name ? inspected.standsFor : name;
  const names = { name: contentName, ...(standsFor !== undefined && { standsFor }) };
  if (!bytes || sha256 === null) return { inspected, findings: [] };
  try {
    const source = { name: contentName, bytes, sha256, encoding: inspected.encoding };
    const {
      kind,
      encoding,
      warnings,
      pagesToRecognise: _,
      ...attached
    } = await readDocument(app, source, options.signal, options);
    const stored = { ...names, path, sha256, sizeBytes: bytes.length, kind, encoding, origin };
    const findings = warnings.map((warning) => warningAbout(name, warning));
    return { inspected, usable: { stored, attached: { ...attached, ...names }, bytes }, findings };
  } catch (error) {
    if (!(error instanceof RepriseError) || groupOf(error.code) === 'library') throw error;
    if (error.code === 'scan-cancelled') throw error;
    const params = { name, ...causeOf(error) };
    return { inspected, findings: [{ ...finding('run-file-refused', params), file: name }] };
  }
}

/** With the text that was read then, so that a better reader does not change a rerun's prompts. */
async function filesAsTheyWere(app: App, { setup }: StoredRun): Promise<CheckedFile[]> {
  const files: CheckedFile[] = [];
  for (const [index, stored] of setup.files.entries()) {
    const attached = setup.inputs.files[index];
    if (!attached) continue;
    const bytes = await readBlobInTurns(app.library, stored.sha256);
    const inspected: InspectedFile = {
      ...stored,
      origin: stored.origin ?? 'saved',
      state: 'same',
      hasStoredCopy: true,
      usesStoredCopy: true,
    };
    files.push({ inspected, usable: { stored, attached, bytes }, findings: [] });
  }
  return files;
}

/** A file that was attached for the earlier run alone, read again from its path if it is still there. */
async function reread(app: App, past: CheckedFile, options: ReadOptions): Promise<CheckedFile> {
  const { name, standsFor, path, sha256 } = past.inspected;
  if (path === null) return past;
  const [today] = (await inspectFiles(app, undefined, { extra: [{ path }] })).files;
  if (today?.bytes) return today.sha256 === sha256 ? past : read(app, { ...today, name, standsFor }, options);
  return { ...past, findings: [{ ...finding('run-file-from-record', { name, path }), file: name }] };
}

const placeIn = (file: CheckedFile): string => placeOf(file.inspected);

/** A file that is given again under the name of an earlier stand-in stands in as that one did. */
function inEarlierPlace(given: GivenFile, earlier: readonly InspectedFile[]): GivenFile {
  const namesake = earlier.find(({ name }) => isSameName(name, locate(given).name));
  return { ...given, standsFor: given.standsFor ?? namesake?.standsFor };
}

/** Of files for one place the last is taken. It keeps the position of the first, and so its position in prompts. */
function gather(inOrder: CheckedFile[], findings: Finding[]): CheckedFiles {
  const files = [...new Map(inOrder.map((file) => [placeIn(file), file])).values()];
  return { files, findings: [...findings, ...files.flatMap((file) => file.findings)] };
}

const isForOneRun = (file: CheckedFile): boolean => file.inspected.origin === 'run';

export async function checkFiles(
  app: App,
  { chainId, earlier, readsFiles }: RunSubject,
  { files: added = [], savedFiles = true, storedFiles, trust }: RunChoices,
  reading: ReadOptions = {},
): Promise<CheckedFiles> {
  const past = earlier ? await filesAsTheyWere(app, earlier) : [];
  const others = past.map((file) => file.inspected);
  const extra = added.map((file) => inEarlierPlace(file, others));
  const options = { extra, others, savedFiles, storedFiles, trust };
  const { files, findings } = await inspectFiles(app, readsFiles ? chainId : undefined, options);
  const today: CheckedFile[] = [];
  for (const file of files) today.push(await read(app, file, reading));
  if (!readsFiles) return gather([...(savedFiles ? past : past.filter(isForOneRun)), ...today], findings);

  // What was attached for the earlier run outranks the chain's own files, and yields to what is attached for this one.
  const given = new Set(today.filter(isForOneRun).map(placeIn));
  const carried = past.filter((file) => isForOneRun(file) && !given.has(placeIn(file)));
  return gather(
    [...today, ...(await Promise.all(carried.map((file) => reread(app, file, reading))))],
    findings.filter(({ file = '' }) => !carried.some((one) => placeIn(one) === file.normalize())),
  );
}
