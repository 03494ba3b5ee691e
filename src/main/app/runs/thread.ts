import { isLongRun } from '../../library/runs/length.ts';
import { workerFile } from '../../package-files.ts';
import type { App } from '../app.ts';
import { findRun } from '../history/load.ts';
import { jobsIn } from '../threads.ts';
import { jobs } from './whole-run.ts';

type Jobs = typeof jobs;

const inThread = jobsIn<Jobs>(workerFile('./runs.worker.ts', import.meta.url));

/** A short run is read here, in less time than a thread takes to start. */
export async function withWholeRun<Name extends keyof Jobs>(
  app: App,
  name: Name,
  input: Parameters<Jobs[Name]>[1],
  signal?: AbortSignal,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const { id, other = id }: { id: string; other?: string } = input;
  const isLong = [id, other].some((run) => isLongRun(app.library, findRun(app, run).key));
  return (await (isLong
    ? inThread(app, name, input, { signal } as never)
    : jobs[name](app, input as never))) as never;
}
