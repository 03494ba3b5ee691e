import { objectOrEmpty, type CareMetadata } from '../../chain/care.ts';
import { parseJson } from '../../chain/json-text.ts';
import { jsonEqual } from '../../chain/json.ts';
import { readProvenance } from '../../chain/provenance.ts';
import { parseChain } from '../../engine/registry.ts';
import { putBlob } from '../../library/blobs.ts';
import { filesOf, replaceFiles } from '../../library/chains/files.ts';
import {
  chainRow,
  chainsNamed,
  insertChain,
  insertVersion,
  updateChain,
  versionRow,
  versionRows,
  type VersionRow,
} from '../../library/chains/rows.ts';
import { indexChain } from '../../library/chains/search.ts';
import { replaceTags, tagsOf } from '../../library/chains/tags.ts';
import { examplesOf, insertExamples } from '../../library/examples/rows.ts';
import { newId } from '../../library/ids.ts';
import type { Library } from '../../library/library.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { readNamedFile } from '../documents/from-path.ts';
import { decodeText } from '../documents/index.ts';
import { settleFiles, withCopyStored } from '../files/saved-file.ts';
import { editChain } from './details.ts';
import { documentText, fingerprintOf, getChain } from './saved-chain.ts';

export type Version = Pick<VersionRow, 'id' | 'number' | 'stepCount' | 'createdAt' | 'restoredFrom'>;
type VersionContent = Pick<VersionRow, 'textSha256' | 'fingerprint' | 'stepCount' | 'restoredFrom'>;

const shown = ({ id, number, stepCount, createdAt, restoredFrom }: VersionRow): Version => ({
  id,
  number,
  stepCount,
  createdAt,
  restoredFrom,
});

/** Newest first. */
export function listVersions({ library }: App, chainId: string): Version[] {
  return versionRows(library, chainRow(library, chainId).id).map(shown);
}

/** A document equal to the newest version makes no new one. */
function appendVersion(library: Library, chainId: string, content: VersionContent): Version {
  const newest = versionRow(library, chainId, chainRow(library, chainId).versionNumber);
  if (newest.fingerprint === content.fingerprint) return shown(newest);
  const version = { ...content, id: newId(), chainId, number: newest.number + 1, createdAt: Date.now() };
  insertVersion(library, version);
  updateChain(library, chainId, {
    versionNumber: version.number,
    stepCount: version.stepCount,
    updatedAt: version.createdAt,
  });
  indexChain(library, chainId);
  return shown(version);
}

/**
 * Saves an edited document as the newest version. The details that the edit changed become the chain's; the others
 * stay as they are. With `basedOn`, it is refused if another version has been saved since that one.
 */
export async function saveVersion(
  app: App,
  chainId: string,
  edited: string,
  basedOn?: number,
): Promise<Version> {
  const { library } = app;
  const text = documentText({ text: edited });
  const parsed = parseJson(text);
  const stepCount = parseChain(parsed).steps.length;
  const previous = getChain(app, chainId);
  const [before, after] = [readProvenance(previous.document), readProvenance(objectOrEmpty(parsed))];
  const changed = (field: keyof CareMetadata): boolean => !jsonEqual(before[field], after[field]);
  const files =
    changed('context_files') && (await settleFiles(after.context_files, previous.folder ?? undefined));

  const save = (): Version => {
    const { versionNumber, fallbackName } = chainRow(library, chainId);
    if (basedOn !== undefined && basedOn !== versionNumber)
      throw new RepriseError('version-outdated', { number: versionNumber });
    if (files) {
      const known = new Map(filesOf(library, chainId).map((file) => [file.entry.path, file]));
      const kept = files.map((file) => ({
        ...(known.get(file.entry.path) ?? withCopyStored(library, file)),
        entry: file.entry,
      }));
      replaceFiles(library, chainId, kept);
    }
    editChain(app, chainId, {
      ...(changed('display_name') && { name: after.display_name ?? fallbackName }),
      ...(changed('description') && { description: after.description ?? '' }),
      ...(changed('task_description') && { task: after.task_description ?? '' }),
      ...(changed('tags') && { tags: after.tags }),
    });
    const content = { textSha256: putBlob(library, text), fingerprint: fingerprintOf(parsed), stepCount };
    return appendVersion(library, chainId, { ...content, restoredFrom: null });
  };
  return library.whenFree(() => library.write(save));
}

export async function saveVersionFromFile(app: App, chainId: string, path: string): Promise<Version> {
  return saveVersion(app, chainId, (await decodeText(await readNamedFile(path))).text);
}

/** Makes an earlier version the newest again. No version is lost, and the chain's details stay as they are. */
export function restoreVersion(app: App, chainId: string, number: number): Version {
  const { library } = app;
  app.changes.publish('chains');
  return library.write(() =>
    appendVersion(library, chainId, { ...versionRow(library, chainId, number), restoredFrom: number }),
  );
}

function unusedName(library: Library, name: string): string {
  const stem = name.replace(/ \(\d+\)$/, '');
  let copy = 2;
  while (chainsNamed(library, `${stem} (${copy})`).length > 0) copy++;
  return `${stem} (${copy})`;
}

/** A new chain with one version of this one, its details and its files, but none of its runs or approvals. */
export function duplicateChain(
  app: App,
  chainId: string,
  { name, versionNumber }: { name?: string; versionNumber?: number } = {},
): string {
  const { library } = app;
  const [id, now] = [newId(), Date.now()];
  library.write(() => {
    const original = chainRow(library, chainId);
    const version = versionRow(library, chainId, versionNumber ?? original.versionNumber);
    insertChain(library, {
      ...original,
      serial: undefined,
      id,
      name: name?.trim() || unusedName(library, original.name),
      versionNumber: 1,
      stepCount: version.stepCount,
      isFavourite: false,
      createdAt: now,
      updatedAt: now,
      deletedAt: null,
    });
    insertVersion(library, {
      ...version,
      id: newId(),
      chainId: id,
      number: 1,
      createdAt: now,
      restoredFrom: null,
    });
    replaceTags(library, id, tagsOf(library, chainId));
    replaceFiles(library, id, filesOf(library, chainId));
    insertExamples(library, id, examplesOf(library, chainId));
    indexChain(library, id);
  });
  app.changes.publish('chains');
  return id;
}
