import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { ProgramEnd, ProgramJob, ProgramUse } from '../../engine/ports/programs.ts';
import { programName } from '../../engine/programs/words.ts';
import { untilAborted, withTimeLimit } from '../../engine/timing.ts';
import { message } from '../../messages/index.ts';
import { expandHome } from '../paths.ts';
import { exitCodeOf, type Processes } from '../processes/index.ts';
import { layOutFiles } from './artifacts.ts';

/** Besides `PATH`. Windows programs do not start without the last. */
const bareEnvironment = ['LANG', 'LC_ALL', 'SYSTEMROOT'];

/** Reads on past the cut, so that the program is never held up by a full pipe. */
function capture(stream: Readable | null, limit: number): () => [text: string, isCut: boolean] {
  const chunks: Buffer[] = [];
  let size = 0;
  stream?.on('data', (chunk: Buffer | string) => {
    const bytes = Buffer.from(chunk);
    if (size < limit) chunks.push(bytes);
    size += bytes.length;
  });
  return () => [Buffer.concat(chunks, Math.min(size, limit)).toString(), size > limit];
}

async function runToEnd(
  processes: Processes,
  { kind, words: [program = ''], env }: ProgramUse,
  job: ProgramJob & { cwd: string | undefined },
  signal: AbortSignal,
): Promise<Omit<ProgramEnd, 'artifacts'>> {
  signal.throwIfAborted();
  const child = await processes.start(expandHome(program), job.args, {
    cwd: job.cwd,
    inherit: kind === 'agent' ? undefined : bareEnvironment,
    env: { ...env, ...job.variables },
  });
  const { stdin, stdout: output, stderr: errors } = child.process;
  const [readOutput, readErrors] = [capture(output, job.maxOutputBytes), capture(errors, job.maxOutputBytes)];
  if (job.onLine && output) createInterface({ input: output }).on('line', job.onLine);
  stdin?.end(job.stdin);

  const limit = { seconds: job.timeout, what: message('the-program', { name: programName(program) }) };
  const exit = await withTimeLimit(limit, signal, (limited) => untilAborted(child.ended, limited)).finally(
    () => child.end(),
  );
  const [[stdout, stdout_truncated], [stderr, stderr_truncated]] = [readOutput(), readErrors()];
  return { exit_code: exitCodeOf(exit), stdout, stderr, stdout_truncated, stderr_truncated };
}

/** `folder` is the use's, as a full path. */
export async function runProgram(
  processes: Processes,
  use: ProgramUse,
  { files, folder, ...job }: ProgramJob & { folder: string | null },
  signal: AbortSignal,
): Promise<ProgramEnd> {
  if (!files)
    return {
      ...(await runToEnd(processes, use, { ...job, cwd: folder ?? undefined }, signal)),
      artifacts: {},
    };
  const root = await realpath(await mkdtemp(join(tmpdir(), 'reprise-program-')));
  try {
    const laidOut = await layOutFiles(root, files, signal);
    const variables = { ...job.variables, ...laidOut.variables };
    const end = await runToEnd(
      processes,
      use,
      { ...job, variables, cwd: folder ?? join(root, 'out') },
      signal,
    );
    return {
      ...end,
      artifacts: end.exit_code === 0 || files.afterAnyExit ? await laidOut.takeOutputs() : {},
    };
  } finally {
    // What a program leaves that cannot be removed must not cost the step its result.
    await rm(root, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  }
}
