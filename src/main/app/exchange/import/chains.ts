import { posix } from 'node:path';
import { objectOrEmpty } from '../../../chain/care.ts';
import { fileName, readProvenance } from '../../../chain/provenance.ts';
import { saveChain, type ChainSource, type SaveOutcome } from '../../chains/save.ts';
import type { ChainItem } from '../../chains/importable.ts';
import type { ImportJob } from './job.ts';
import type { ImportUpload } from './sources.ts';

/** Where a chain was found. */
export interface ChainOrigin extends Pick<ChainSource, 'path' | 'files'> {
  /** As the report names it. */
  source: string;
  /** The file that holds it. */
  file: string;
}

/** The upload at the listed path if there is one, else any of that name. */
function uploadFor({ uploads }: ImportJob, listedPath: string, chainFile: string): ImportUpload | undefined {
  const namesakes = uploads.get(fileName(listedPath).normalize()) ?? [];
  const exact = posix.join(posix.dirname(chainFile), listedPath.replaceAll('\\', '/')).normalize();
  return namesakes.find(({ name }) => name.normalize() === exact) ?? namesakes[0];
}

export async function importChain(
  job: ImportJob,
  item: Omit<ChainItem, 'kind'>,
  place: ChainOrigin,
): Promise<SaveOutcome> {
  const { text, envelope } = item;
  const listed = readProvenance(objectOrEmpty(item.document), envelope).context_files;
  const uploaded = (place.path ? [] : listed).flatMap(({ path }) => {
    const upload = uploadFor(job, path, place.file);
    return upload ? [{ name: fileName(path), bytes: upload.bytes }] : [];
  });
  const saved = await saveChain(job.app, {
    text,
    envelope,
    path: place.path,
    fallbackName: posix.parse(fileName(place.file)).name,
    sameEntityIsSameChain: item.isSessionLine,
    tags: job.tags,
    files: place.files ?? uploaded,
  });
  for (const { path } of listed) job.listedFiles.add(fileName(path).normalize());
  job.report.chains.push({ id: saved.id, name: saved.name, source: place.source, added: saved.added });
  return saved;
}
