// Reprise as a contender: a click on Run in the built app. It reads and checks the saved chain, runs it and stores the run.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { readJob, reportRounds } from './contender.ts';
import { serveApp } from './served-app.ts';

const job = readJob();
await using app = await serveApp(job.folder, process.env);
const { chains, preflight, runs } = app.client;
const { id: chain } = await chains.create({ text: await readFile(job.chain, 'utf8') });
const request = { chain, input: job.task, eager: job.eager };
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

await reportRounds(job, run, (id) => app.countStoredSteps(id));
await feed.return(undefined);
