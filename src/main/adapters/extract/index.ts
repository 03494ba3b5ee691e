import { isUtf8 } from 'node:buffer';
import { Worker } from 'node:worker_threads';
import { RepriseError } from '../../messages/errors/index.ts';
import { workerFile } from '../../package-files.ts';
import type { Refusal, WorkerReply } from './extract.worker.ts';
import { checkFileSize, limits, megabyte, type Extraction, type SourceFile } from './extraction.ts';
import { formatOf } from './format.ts';
import { readFile } from './read-file.ts';

/** Whether reading the file takes less time than starting a thread would. */
export function isQuickToRead(file: SourceFile): boolean {
  const format = formatOf(file);
  return format === 'image' || (format === 'text' && file.bytes.length <= megabyte && isUtf8(file.bytes));
}

/** The text of a file, or a `RepriseError` that says why there is none. */
export async function extract(file: SourceFile, signal?: AbortSignal): Promise<Extraction> {
  signal?.throwIfAborted();
  checkFileSize(file.bytes.length);
  return isQuickToRead(file) ? readFile(file) : readInWorker(file, signal);
}

/** The worker filled in the parameters that the code needs. */
const refusal = ({ code, params }: Refusal): RepriseError => new RepriseError(code, params as never);

async function readInWorker(
  { name, bytes, encoding }: SourceFile,
  signal?: AbortSignal,
): Promise<Extraction> {
  const worker = new Worker(workerFile('./extract.worker.ts', import.meta.url), {
    workerData: { name, bytes, encoding },
    resourceLimits: { maxOldGenerationSizeMb: limits.memoryGigabytes * 1024 },
    // What a parser prints must not get into a command's output.
    stdout: true,
    stderr: true,
  });
  const { promise, resolve, reject } = Promise.withResolvers<Extraction>();
  const cancel = (): void => reject(signal?.reason);
  const timer = setTimeout(
    () => reject(new RepriseError('document-too-slow', { minutes: limits.minutes })),
    limits.minutes * 60_000,
  );
  signal?.addEventListener('abort', cancel);
  worker.on('message', (reply: WorkerReply) =>
    'extraction' in reply ? resolve(reply.extraction) : reject(refusal(reply)),
  );
  worker.on('error', (error: NodeJS.ErrnoException) =>
    reject(
      error.code === 'ERR_WORKER_OUT_OF_MEMORY'
        ? new RepriseError('document-out-of-memory', { gigabytes: limits.memoryGigabytes })
        : error,
    ),
  );
  worker.on('exit', () => reject(new RepriseError('document-damaged')));
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    void worker.terminate();
  }
}
