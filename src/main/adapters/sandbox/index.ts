// Python that a model wrote runs in an interpreter that has no files, network or environment, in a process of its own.
import type { SandboxEnd, SandboxJob } from '../../engine/ports/programs.ts';
import { after, untilAborted } from '../../engine/timing.ts';
import { messageOf } from '../../messages/errors/index.ts';
import { workerFile } from '../../package-files.ts';
import type { Processes } from '../processes/index.ts';

export type SandboxNews = 'started' | SandboxEnd;

export interface SandboxProcess {
  send(job: SandboxJob): void;
  /** Resolves with a few words on how it ended. */
  ended: Promise<string>;
  kill(): void;
}

/** Starts a script of Reprise's own. The desktop app brings its own way, since its binary cannot stand in for Node. */
export type StartSandbox = (script: string, receive: (news: SandboxNews) => void) => Promise<SandboxProcess>;

export type Sandbox = (job: SandboxJob, signal: AbortSignal) => Promise<SandboxEnd>;

const startSeconds = 60;
/** The interpreter keeps the time itself, except inside one long operation such as a huge power. */
const graceSeconds = 2;

export const nodeProcess =
  (processes: Processes): StartSandbox =>
  async (script, receive) => {
    const child = await processes.start(process.execPath, [script], {
      inherit: ['SYSTEMROOT', 'NODE_COMPILE_CACHE'],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    child.process.on('message', (news) => receive(news as SandboxNews));
    return {
      send: (job) => void child.process.send(job),
      ended: child.ended.then(({ code, signal }) => child.lastWords() || `exit ${signal ?? code}`),
      kill: () => void child.end(),
    };
  };

export const createSandbox =
  (start: StartSandbox): Sandbox =>
  async (job, signal) => {
    signal.throwIfAborted();
    const { promise, resolve } = Promise.withResolvers<SandboxEnd>();
    const silent = { stdout: '', seconds: 0 };
    let hasStarted = false;
    const lost = (cause: string): void =>
      resolve({ ...silent, end: hasStarted ? 'raised' : 'unavailable', cause });
    let callOff = after(startSeconds, () => lost(`no answer in ${startSeconds} s`));

    function receive(news: SandboxNews): void {
      if (news !== 'started') return resolve(news);
      hasStarted = true;
      callOff();
      callOff = after(job.seconds + graceSeconds, () =>
        resolve({ ...silent, end: 'timed-out', seconds: job.seconds }),
      );
    }

    const child = await start(workerFile('./sandbox.worker.ts', import.meta.url), receive).catch(
      (error: unknown) => {
        lost(messageOf(error));
        return undefined;
      },
    );
    try {
      void child?.ended.then(lost);
      child?.send(job);
      return await untilAborted(promise, signal);
    } finally {
      callOff();
      child?.kill();
    }
  };

/** Undefined if it can. */
export async function whyCannotStart(sandbox: Sandbox): Promise<string | undefined> {
  const ran = await sandbox(
    { source: '', task: { kind: 'parse' }, seconds: 10, maxOutputBytes: 100 },
    new AbortController().signal,
  );
  return ran.end === 'unavailable' ? ran.cause : undefined;
}
