import assert from 'node:assert/strict';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { JsonObject } from '../src/main/chain/json.ts';
import { task } from './chains.ts';
import type { Job, Round } from './contender.ts';
import { median } from './figures.ts';
import type { ModelServer } from './model-server.ts';
import { outputOf } from './programs.ts';

export interface Course extends Partial<Pick<Job, 'keepsRecord'>> {
  document: JsonObject;
  rounds: number;
  server: ModelServer;
  /** The contender gets a new folder inside this one. */
  folder: string;
}

export interface Finish {
  /** The median round. */
  ms: number;
  folder: string;
  requests: Buffer[];
}

/** Runs a chain in a contender's own process, and checks that every step and every model call took place. */
export async function race(command: string[], course: Course): Promise<Finish> {
  const { document, rounds, server, keepsRecord = false } = course;
  const steps = document.steps as JsonObject[];
  const folder = await mkdtemp(join(course.folder, 'contender-'));
  const chain = `${folder}.json`;
  await writeFile(chain, JSON.stringify(document));
  const job: Job = { chain, task, rounds, folder, keepsRecord };
  const report = JSON.parse(await outputOf([...command, JSON.stringify(job)], server.env)) as Round[];
  const requests = server.takeRequests();
  const name = command.at(-1);
  assert.equal(report.length, rounds, `${name} left out a round`);
  for (const { stepsDone } of report) assert.equal(stepsDone, steps.length, `${name} left out a step`);
  const calls = steps.filter((step) => step.step_type === 'llm').length;
  assert.equal(requests.length, calls * rounds, `${name} made the wrong number of calls`);
  return { ms: median(report.map(({ ms }) => ms)), folder, requests };
}
