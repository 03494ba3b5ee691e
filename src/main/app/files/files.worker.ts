import { putContent, type Content, type Hashed } from '../../library/blobs.ts';
import { advance, stageOf, type BulkWatch } from '../../library/progress.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { serveJobs } from '../threads.ts';
import { tryStreaming } from './read.ts';

function* followed(content: Content, watch: BulkWatch): Generator<Buffer> {
  let done = 0;
  for (const part of content.parts()) {
    advance(watch, done, content.sizeBytes);
    yield part;
    done += part.length;
  }
}

async function storeFile({ library }: App, path: string, watch: BulkWatch): Promise<Hashed> {
  const content = await tryStreaming(path);
  if (typeof content === 'string') throw new RepriseError('file-not-read', { path });
  const { sha256, sizeBytes } = content;
  await library.whenFree(
    () => putContent(library, { ...content, parts: () => followed(content, watch) }),
    watch,
  );
  return { sha256, sizeBytes };
}

export const jobs = {
  async store(app: App, paths: string[], watch: BulkWatch): Promise<Hashed[]> {
    const stored: Hashed[] = [];
    for (const [index, path] of paths.entries())
      stored.push(
        await storeFile(app, path, stageOf(watch, index / paths.length, (index + 1) / paths.length)),
      );
    return stored;
  },
};

void serveJobs(jobs);
