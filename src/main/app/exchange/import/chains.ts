import { posix } from 'node:path';
import { objectOrEmpty } from '../../../chain/care.ts';
import { fileName, readProvenance } from '../../../chain/provenance.ts';
import { note } from '../../../messages/notes/index.ts';
import { saveChain, type ChainSource, type SaveOutcome } from '../../chains/save.ts';
import type { ChainItem } from '../../chains/importable.ts';
import { addNote, type ImportJob } from './job.ts';
import { uploadFor } from './listed-files.ts';

/** Where a chain was found. */
export interface ChainOrigin extends Pick<ChainSource, 'path' | 'files' | 'exportedFrom'> {
  /** As the report names it. */
  source: string;
  /** The file that holds it. */
  file: string;
}

export async function importChain(
  job: ImportJob,
  item: Omit<ChainItem, 'kind'>,
  place: ChainOrigin,
): Promise<SaveOutcome> {
  const { text, envelope } = item;
  const listed = readProvenance(objectOrEmpty(item.document), envelope).context_files;
  const uploaded = (place.path || place.files ? [] : listed).flatMap(
    (entry) => uploadFor(job, entry, place.file) ?? [],
  );
  const saved = await saveChain(job.app, {
    text,
    envelope,
    path: place.path,
    fallbackName: posix.parse(fileName(place.file)).name,
    sameEntityIsSameChain: item.isSessionLine,
    exportedFrom: place.exportedFrom,
    tags: job.tags,
    files: place.files ?? uploaded,
  });
  for (const name of saved.filesPassedOver ?? [])
    addNote(job, place.source, note('import-file-passed-over', { name, chain: saved.name }));
  for (const { path } of listed) job.listedFiles.add(fileName(path).normalize());
  job.report.chains.push({ id: saved.id, name: saved.name, source: place.source, added: saved.added });
  return saved;
}
