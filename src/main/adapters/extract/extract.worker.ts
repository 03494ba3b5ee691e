import { parentPort, workerData } from 'node:worker_threads';
import { RepriseError, type ErrorCode } from '../../messages/errors/index.ts';
import type { Params } from '../../messages/wording.ts';
import type { Extraction, SourceFile } from './extraction.ts';
import { readFile } from './read-file.ts';

/** An error loses its class between threads, so a refusal travels as data. */
export type Refusal = { code: ErrorCode; params: Params };
export type WorkerReply = { extraction: Extraction } | Refusal;

async function replyTo(file: SourceFile): Promise<WorkerReply> {
  try {
    return { extraction: await readFile(file) };
  } catch (error) {
    if (error instanceof RepriseError) return { code: error.code, params: error.params };
    throw error;
  }
}

parentPort?.postMessage(await replyTo(workerData as SourceFile));
