// A file that is to become one of a chain's. One that no run could read for its length is refused before it is stored.
import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { checkFileSize, checkTextLength, limits } from '../../adapters/extract/extraction.ts';
import { formatOf } from '../../adapters/extract/format.ts';
import type { Hashed } from '../../library/blobs.ts';
import { stageOf, type BulkWatch } from '../../library/progress.ts';
import type { App } from '../app.ts';
import { unreadablePath } from '../documents/from-path.ts';
import { decodeText } from '../documents/index.ts';
import { smallBytes, storeAhead, storeFiles } from './large.ts';
import { naming } from './read.ts';
import {
  locate,
  pickedAs,
  readGivenFile,
  refuseUnknownEncoding,
  type GivenFile,
  type PendingFile,
} from './saved-file.ts';

const sampleBytes = 256 * 1024;
/** The length is reckoned from the text's start, so one that is near the limit is left for a run to judge. */
const margin = 1.2;

async function startOf(given: GivenFile, path: string | null): Promise<Uint8Array> {
  if ('bytes' in given) return given.bytes.subarray(0, sampleBytes);
  try {
    return await (await openAsBlob(path ?? given.path)).slice(0, sampleBytes).bytes();
  } catch (error) {
    throw unreadablePath(error, given.path);
  }
}

async function refuseOverlong(given: GivenFile, sizeBytes: number): Promise<void> {
  checkFileSize(sizeBytes);
  if (sizeBytes <= limits.millionCharacters * 1e6) return;
  const { name, path } = locate(given);
  const start = await startOf(given, path);
  if (formatOf({ name, bytes: start }) !== 'text') return;
  // Cut within a letter, UTF-8 would be taken for another encoding.
  const sample = start.subarray(0, start.findLastIndex((byte) => byte < 0x80) + 1);
  const decoded = await decodeText(sample, { encoding: given.encoding }).catch(() => undefined);
  if (decoded) checkTextLength(((decoded.text.length / sample.length) * sizeBytes) / margin);
}

/** Zero for what is no regular file, which reading it will explain. */
async function sizeOf(given: GivenFile): Promise<number> {
  if ('bytes' in given) return given.bytes.length;
  const found = await stat(locate(given).path ?? given.path).catch(() => undefined);
  return found?.isFile() ? found.size : 0;
}

async function take(app: App, given: GivenFile, sizeBytes: number, watch: BulkWatch): Promise<PendingFile> {
  const { path } = locate(given);
  if (path === null || sizeBytes <= smallBytes) return readGivenFile(given);
  await refuseUnknownEncoding(given.encoding);
  return pickedAs(given, (await storeFiles(app, [path], watch))[0] as Hashed);
}

/** Whatever is large is stored by now, so the write that saves the files is quick. */
export async function takeFiles(
  app: App,
  given: readonly GivenFile[],
  watch: BulkWatch = {},
): Promise<PendingFile[]> {
  const sized = await Promise.all(given.map(async (file) => ({ file, size: await sizeOf(file) })));
  for (const { file, size } of sized) await naming(locate(file).name, refuseOverlong(file, size));
  const taken: PendingFile[] = [];
  for (const [index, { file, size }] of sized.entries())
    taken.push(await take(app, file, size, stageOf(watch, index / given.length, (index + 1) / given.length)));
  await storeAhead(
    app,
    taken.flatMap(({ content }) => content ?? []),
    { signal: watch.signal },
  );
  watch.signal?.throwIfAborted();
  return taken;
}

export async function takeFile(app: App, given: GivenFile): Promise<PendingFile> {
  return (await takeFiles(app, [given]))[0] as PendingFile;
}
