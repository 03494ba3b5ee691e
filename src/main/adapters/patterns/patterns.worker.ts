import { parentPort } from 'node:worker_threads';
import type { Pattern } from '../../engine/ports/patterns.ts';

export type PatternJob = { pattern: Pattern } & ({ test: string[] } | { findAll: string });
export type PatternReply = { value: boolean[] | string[][] } | { error: string };

function answer(job: PatternJob): boolean[] | string[][] {
  const { source, flags } = job.pattern;
  if ('test' in job) {
    const expression = new RegExp(source, flags);
    return job.test.map((text) => expression.test(text));
  }
  const matches = job.findAll.matchAll(new RegExp(source, `${flags}g`));
  return Array.from(matches, (match) => Array.from(match, (group: string | undefined) => group ?? ''));
}

function reply(job: PatternJob): PatternReply {
  try {
    return { value: answer(job) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

parentPort?.on('message', (job: PatternJob) => parentPort?.postMessage(reply(job)));
parentPort?.postMessage('ready');
