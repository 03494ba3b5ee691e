// Reprise as a contender: the built API, which opens the library, saves and checks the chain, and stores the run.
import { readJob, reportRounds } from './contender.ts';

const built = new URL('../out/main/api.js', import.meta.url).href;
const { buildContext, loadChain, runChain } = (await import(built)) as typeof import('../src/main/api.ts');

const job = readJob();
const chain = await loadChain(job.chain);
const context = await buildContext(chain, { input: job.task });

await reportRounds(
  job,
  () => runChain(chain, { context, eager: job.eager, home: job.folder }),
  ({ record }) => {
    const rows = (record.result as { step_results: { success: boolean }[] }).step_results;
    return rows.filter((row) => row.success).length;
  },
);
