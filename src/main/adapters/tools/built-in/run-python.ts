import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { timedOut } from '../../../engine/errors.ts';
import { RepriseError } from '../../../messages/errors/index.ts';
import { describe, message } from '../../../messages/index.ts';
import type { FinishedProcess, Processes } from '../../processes/index.ts';
import type { Sandbox } from '../../sandbox/index.ts';

export type PythonPlace = 'docker' | 'sandbox' | 'own';

export function pythonPlace(settings: { sandboxedPython: boolean; unsandboxedPython: boolean }): PythonPlace {
  if (settings.sandboxedPython) return 'sandbox';
  return settings.unsandboxedPython ? 'own' : 'docker';
}

type Runner = (code: string, processes: Processes, signal: AbortSignal) => Promise<FinishedProcess>;

/** Joins the two streams in the order written, then runs standard input. Its own frame stays out of a traceback. */
const starter = `
import os, sys, traceback
os.dup2(1, 2)
try:
    exec(compile(sys.stdin.buffer.read(), "<code>", "exec"), {"__name__": "__main__"})
except Exception as error:
    traceback.print_exception(type(error), error, error.__traceback__.tb_next)
    sys.exit(1)
`;
const pythonArguments = ['-u', '-X', 'utf8', '-c', starter];

const image = 'python:3.12-slim';
const pullSeconds = 900;

const containerLimits = [
  '--cap-drop=ALL',
  '--security-opt=no-new-privileges',
  '--cpus=2',
  '--memory=1g',
  '--pids-limit=256',
];

/** `docker run` would fetch a missing image within the step's time. Any fault is left for it to report. */
export async function fetchImage(processes: Processes, signal: AbortSignal): Promise<void> {
  const options = { signal: AbortSignal.any([signal, AbortSignal.timeout(pullSeconds * 1000)]) };
  try {
    const { code } = await processes.run('docker', ['image', 'inspect', '--format={{.Id}}', image], options);
    if (code !== 0) await processes.run('docker', ['pull', '--quiet', image], options);
  } catch {
    signal.throwIfAborted();
  }
}

export async function runInSandbox(
  source: string,
  sandbox: Sandbox,
  seconds: number,
  signal: AbortSignal,
): Promise<FinishedProcess> {
  const ran = await sandbox({ source, task: { kind: 'script' }, seconds, maxOutputBytes: 1_000_000 }, signal);
  if (ran.end === 'unavailable') throw new RepriseError('sandbox-unavailable', { cause: ran.cause });
  if (ran.end === 'timed-out') throw timedOut(message('the-code'), seconds);
  if (!('cause' in ran)) return { code: 0, stdout: ran.stdout, stderr: '' };
  const stderr =
    ran.end === 'unsupported'
      ? describe(message('code-unsupported', { cause: ran.cause }), 'terminal')
      : ran.cause;
  return { code: 1, stdout: ran.stdout, stderr };
}

export const runInContainer: Runner = async (code, processes, signal) => {
  const docker = await processes.find('docker');
  if (!docker) throw new RepriseError('docker-missing');
  const name = `reprise-${randomUUID()}`;
  const args = [
    'run',
    '--rm',
    '--interactive',
    `--name=${name}`,
    ...containerLimits,
    image,
    'python',
    ...pythonArguments,
  ];
  // Ending Docker's client leaves the container running.
  const remove = (): void => processes.leave(docker, ['rm', '--force', name]);
  signal.addEventListener('abort', remove);
  const finished = await processes
    .run('docker', args, { input: code, signal })
    .finally(() => signal.removeEventListener('abort', remove));
  // The code's own errors are on standard output. Docker says 125 for most of its own, and 1 if it finds no daemon.
  const isDockersFault = finished.code === 125 || (finished.code === 1 && !finished.stdout);
  if (isDockersFault && finished.stderr)
    throw new RepriseError('docker-failed', { cause: finished.stderr.trim().slice(-1000) });
  return { ...finished, stderr: '' };
};

export const runUnsandboxed: Runner = async (code, processes, signal) => {
  const cwd = await mkdtemp(join(tmpdir(), 'reprise-python-'));
  try {
    return await processes.run(await processes.python(), pythonArguments, { cwd, input: code, signal });
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
};
