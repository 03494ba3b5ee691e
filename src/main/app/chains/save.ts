import { existsSync } from 'node:fs';
import { dirname, parse, resolve } from 'node:path';
import { objectOrEmpty } from '../../chain/care.ts';
import { parseJson, stringifyJson } from '../../chain/json-text.ts';
import type { Json, JsonObject } from '../../chain/json.ts';
import { readProvenance } from '../../chain/provenance.ts';
import { parseChain } from '../../engine/registry.ts';
import { putBlob } from '../../library/blobs.ts';
import { filesOf, replaceFiles, updateFile, type ChainFileRow } from '../../library/chains/files.ts';
import {
  addEntityId,
  chainRow,
  chainWithEntityId,
  insertChain,
  insertVersion,
  updateChain,
} from '../../library/chains/rows.ts';
import { indexChain } from '../../library/chains/search.ts';
import { distinctTags, replaceTags, tagKey } from '../../library/chains/tags.ts';
import { newId } from '../../library/ids.ts';
import { adoptRuns } from '../../library/runs/imported.ts';
import type { App } from '../app.ts';
import { isSameName, reach } from '../files/paths.ts';
import { storeAhead } from '../files/large.ts';
import {
  settleFiles,
  withCopyStored,
  type PackedFile,
  type PendingFile,
  type Upload,
} from '../files/saved-file.ts';
import { knownChain, type KnownChain } from './known-chain.ts';
import { documentText, fingerprintOf, getChain, type SavedChain } from './saved-chain.ts';

export interface ChainSource {
  /** The document's exact text, which an export gives back. */
  text?: string;
  /** The document, if it has no text of its own. */
  document?: Json;
  /** The file that it came from. Relative paths start in its folder, and files there need no approval. */
  path?: string;
  /** The name to use if the chain has none. By default, that of its file. */
  fallbackName?: string;
  /** What came beside the document, under the care fields' names, with `entity_id` and `favourite`. */
  envelope?: JsonObject;
  /** Take it for a chain that is already there if the entity id is, whatever the document. */
  sameEntityIsSameChain?: boolean;
  /** Add it even if the library has an equal document. */
  isNew?: boolean;
  /** The id that the chain had in the library that bundled it, which may be this one. */
  exportedFrom?: string;
  /** Tags that the user adds. */
  tags?: readonly string[];
  /** Contents that came with it. Each becomes a stored copy with no path. */
  files?: readonly (Upload | PackedFile)[];
}

export interface SaveOutcome {
  id: string;
  name: string;
  /** False if it was already in the library. */
  added: boolean;
  /** The version that holds this document. */
  versionNumber: number;
  /** The files that came with a known chain, and differ from those that it keeps. */
  filesPassedOver?: string[];
}

interface Incoming {
  source: ChainSource;
  text: string;
  document: JsonObject;
  fingerprint: string;
  stepCount: number;
  files: PendingFile[];
}

function addChain({ library }: App, incoming: Incoming): SaveOutcome {
  const { source, text, document, fingerprint, stepCount } = incoming;
  const { envelope = {}, path, tags = [] } = source;
  const care = readProvenance(document, envelope);
  const fallbackName = source.fallbackName || (path && parse(path).name) || 'Untitled';
  const [id, name, now] = [newId(), care.display_name ?? fallbackName, Date.now()];
  insertChain(library, {
    id,
    name,
    fallbackName,
    description: care.description ?? '',
    task: care.task_description ?? '',
    isFavourite: envelope.favourite === true,
    versionNumber: 1,
    stepCount,
    createdAt: now,
    updatedAt: now,
    sourcePath: path && resolve(path),
    envelope: stringifyJson(envelope),
  });
  const textSha256 = putBlob(library, text);
  insertVersion(library, {
    id: newId(),
    chainId: id,
    number: 1,
    textSha256,
    fingerprint,
    stepCount,
    createdAt: now,
  });
  replaceTags(library, id, [...care.tags, ...tags]);
  const files = incoming.files.map((file) => withCopyStored(library, file));
  replaceFiles(library, id, files);
  indexChain(library, id, document);
  return { id, name, added: true, versionNumber: 1 };
}

/** A chain that has moved with its files finds them again, and one that lacked a file gains the bundled one. */
function recoverFiles({ library }: App, chainId: string, found: readonly PendingFile[]): void {
  const isGone = ({ path, trustedRoot }: ChainFileRow): boolean => path !== null && !reach(path, trustedRoot);
  for (const file of filesOf(library, chainId).filter(isGone)) {
    const fresh = found.findLast(({ name, content }) => content && isSameName(name, file.name));
    if (!fresh) continue;
    if (file.copySha256 === null)
      updateFile(library, file, { ...withCopyStored(library, fresh), entry: file.entry });
    else if (fresh.path !== null)
      updateFile(library, file, { path: fresh.path, trustedRoot: fresh.trustedRoot });
  }
}

/** Only a tag that no earlier import brought is gained, so one that the user has renamed or removed stays so. */
function gainTags(
  { library }: App,
  known: SavedChain,
  offered: readonly string[],
  added: readonly string[],
): void {
  const { id, document, envelope } = known;
  const asRead = readProvenance(document, envelope).tags;
  const seen = new Set([...asRead, ...readProvenance(document).tags].map(tagKey));
  const gained = offered.filter((tag) => !seen.has(tagKey(tag)));
  if (gained.length + added.length === 0) return;
  // Tags from an envelope are no edit: they go beside the document, which still exports as it came.
  if (gained.length > 0)
    updateChain(library, id, {
      envelope: stringifyJson({ ...envelope, tags: distinctTags([...asRead, ...gained]) }),
    });
  replaceTags(library, id, [...known.tags, ...gained, ...added]);
  indexChain(library, id, document);
}

/** A file at the chain's own path is not passed over: preflight reads it, and tells if it has changed. */
function filesPassedOver({ library }: App, chainId: string, found: readonly PendingFile[]): string[] {
  const kept = filesOf(library, chainId);
  const differs = ({ name, path, content }: PendingFile): boolean =>
    kept.some(
      (file) =>
        content &&
        isSameName(file.name, name) &&
        file.copySha256 !== content.sha256 &&
        (path === null || file.path !== path),
    );
  return found.filter(differs).map(({ name }) => name);
}

function meetAgain(
  app: App,
  { chainId: id, number, isOwnExport }: KnownChain,
  { source, files }: Incoming,
): SaveOutcome {
  const { library } = app;
  const { deletedAt, sourcePath } = chainRow(library, id);
  const known = getChain(app, id);
  gainTags(app, known, isOwnExport ? [] : readProvenance({}, source.envelope).tags, source.tags ?? []);
  if (source.path && sourcePath !== resolve(source.path) && !(sourcePath && existsSync(sourcePath)))
    updateChain(library, id, { sourcePath: resolve(source.path) });
  if (deletedAt !== null) updateChain(library, id, { deletedAt: null });
  recoverFiles(app, id, files);
  return {
    id,
    name: known.name,
    added: deletedAt !== null,
    versionNumber: number ?? known.versionNumber,
    filesPassedOver: filesPassedOver(app, id, files),
  };
}

/** Puts a chain in the library, once. An invalid one is refused with all its faults. One in the bin comes back. */
export async function saveChain(app: App, source: ChainSource): Promise<SaveOutcome> {
  const { library } = app;
  const text = documentText(
    source.text === undefined ? { document: source.document ?? null } : { text: source.text },
  );
  const parsed = parseJson(text);
  const stepCount = parseChain(parsed).steps.length;
  const document = objectOrEmpty(parsed);
  const entries = readProvenance(document, source.envelope).context_files;
  const files = await settleFiles(entries, source.path && dirname(resolve(source.path)), source.files);
  const incoming = { source, text, document, stepCount, files, fingerprint: fingerprintOf(document) };
  const entityId = typeof source.envelope?.entity_id === 'string' ? source.envelope.entity_id : '';

  const save = (): SaveOutcome => {
    const ofEntity = source.sameEntityIsSameChain ? chainOfEntity(app, entityId) : undefined;
    const same = source.isNew ? undefined : knownChain(app, incoming, source.exportedFrom);
    const known = same ?? (ofEntity === undefined ? undefined : { chainId: ofEntity });
    const saved = known ? meetAgain(app, known, incoming) : addChain(app, incoming);
    if (entityId) {
      addEntityId(library, saved.id, entityId);
      adoptRuns(library, entityId, saved.id);
    }
    return saved;
  };
  await storeAhead(
    app,
    files.flatMap(({ content }) => content ?? []),
  );
  const outcome = await library.whenFree(() => library.write(save));
  app.changes.publish('chains', 'runs');
  return outcome;
}

/** The chain that MAESTRO's server knows by this id. */
export function chainOfEntity({ library }: App, entityId: string): string | undefined {
  return chainWithEntityId(library, entityId);
}
