// Reprise as a contender: a click on Run in the built app. It reads and checks the saved chain, runs it and stores the run.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import type { Job, Round } from './contender.ts';
import { serveApp } from './served-app.ts';

const job = JSON.parse(process.argv[2] ?? '') as Job;
await using app = await serveApp(job.folder, process.env);
const { chains, preflight, runs } = app.client;
const { id: chain } = await chains.create({ text: await readFile(job.chain, 'utf8') });
const request = { chain, input: job.task };
const seen = (await preflight.check(request)).findings.map(({ key }) => key);
const feed = await runs.feed();
await feed.next();

async function run(): Promise<string> {
  const start = await runs.start({ request, seen });
  assert.ok(start.started, 'Preflight stopped the run');
  for (let next = await feed.next(); !next.done; next = await feed.next())
    if (next.value.news?.type === 'ended') return start.id;
  throw new Error('The app closed before the run ended');
}

const report: Round[] = [];
for (let round = 0; round < job.rounds; round++) {
  const start = performance.now();
  const id = await run();
  report.push({ ms: performance.now() - start, stepsDone: await app.countStoredSteps(id) });
}
console.log(JSON.stringify(report));
await feed.return(undefined);
