import {
  CARE_METADATA_NAMESPACE,
  objectOrEmpty,
  type CareMetadata,
  type ContextFile,
} from '../../chain/care.ts';
import { rewriteJson } from '../../chain/json-text.ts';
import { isJsonObject, jsonEqual } from '../../chain/json.ts';
import { editProvenance, readProvenance } from '../../chain/provenance.ts';
import { blobSize } from '../../library/blobs.ts';
import { filesOf, type ChainFileRow } from '../../library/chains/files.ts';
import { chainRow } from '../../library/chains/rows.ts';
import { distinctTags } from '../../library/chains/tags.ts';
import type { App } from '../app.ts';
import type { SavedChain } from './saved-chain.ts';

/** A file that the chain came with keeps its entry as written, unknown keys included. */
function exportedEntries({ library }: App, saved: SavedChain, files: readonly ChainFileRow[]): ContextFile[] {
  const { metadata } = editProvenance(saved.document, {}, saved.envelope);
  const listed = objectOrEmpty(objectOrEmpty(metadata)[CARE_METADATA_NAMESPACE]).context_files;
  const written = Array.isArray(listed) ? listed.filter(isJsonObject) : [];
  return files.map(({ entry, copySha256 }) => {
    const original = written.find(
      ({ path, sha256 = null }) => path === entry.path && sha256 === entry.sha256,
    );
    if (original || copySha256 === null) return { ...original, ...entry };
    return { path: entry.path, sha256: copySha256, size_bytes: blobSize(library, copySha256) ?? null };
  });
}

/** The details that differ from what the document and its envelope say. */
function editsOf(app: App, saved: SavedChain): Partial<CareMetadata> {
  const read = readProvenance(saved.document, saved.envelope);
  const files = filesOf(app.library, saved.id);
  const entries = files.map(({ entry }) => entry);
  const nameAsRead = read.display_name ?? chainRow(app.library, saved.id).fallbackName;
  return {
    ...(saved.name !== nameAsRead && { display_name: saved.name }),
    ...(saved.description !== (read.description ?? '') && { description: saved.description || null }),
    ...(saved.task !== (read.task_description ?? '') && { task_description: saved.task || null }),
    ...(!jsonEqual(saved.tags, distinctTags(read.tags)) && { tags: saved.tags }),
    ...(!jsonEqual(entries, read.context_files) && { context_files: exportedEntries(app, saved, files) }),
  };
}

/** The chain's JSON: the very text that came in or, once its details are edited, with them in `metadata.care`. */
export function exportChain(app: App, saved: SavedChain): string {
  const edits = editsOf(app, saved);
  if (Object.keys(edits).length === 0) return saved.text;
  const envelope = { ...saved.envelope, display_name: saved.name };
  return rewriteJson(saved.text, editProvenance(saved.document, edits, envelope));
}
