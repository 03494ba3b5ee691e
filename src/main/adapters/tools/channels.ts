// The ways to start a tool host and talk to it.
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { parseStoredJson, stringifyJson } from '../../chain/json-text.ts';
import { causeOf } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { packageFile, workerFile } from '../../package-files.ts';
import type { Ending } from '../processes/child.ts';
import type { Processes } from '../processes/index.ts';
import type { HostReply, HostRequest } from './protocol.ts';

export interface HostChannel {
  send(request: HostRequest): void;
  /** Resolves with how the host ended: `exited with code 1: …`. */
  readonly ended: Promise<Ending>;
  end(): Promise<void>;
}

export type OpenChannel = (receive: (reply: HostReply) => void) => Promise<HostChannel>;

/** Takes what tools print. */
export type Print = (text: string) => void;

const javascriptHost = (): string => workerFile('./javascript-tools.worker.ts', import.meta.url);

function forward(print: Print, ...streams: (Readable | null)[]): void {
  for (const stream of streams) stream?.setEncoding('utf8').on('data', print);
}

/** A process can be ended even inside a blocking call, and has a standard output of its own. */
export const javascriptProcess =
  (processes: Processes, print: Print): OpenChannel =>
  async (receive) => {
    const child = await processes.start(process.execPath, [javascriptHost()], {
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      // Plain JSON would turn NaN into null.
      serialization: 'advanced',
    });
    forward(print, child.process.stdout, child.process.stderr);
    child.process.on('message', (reply) => receive(reply as HostReply));
    return {
      send: (request) => void child.process.send(request),
      ended: child.ended.then((exit) => child.describeEnd(exit)),
      end: () => child.end(),
    };
  };

/** For the desktop app, whose binary cannot stand in for Node. */
export const javascriptThread =
  (processes: Processes, print: Print): OpenChannel =>
  async (receive) => {
    const worker = new Worker(javascriptHost(), { env: { ...processes.env }, stdout: true, stderr: true });
    forward(print, worker.stdout, worker.stderr);
    worker.on('message', receive);
    const { promise: ended, resolve } = Promise.withResolvers<Ending>();
    worker.on('error', (error) => resolve((who) => message('process-crashed', { who, ...causeOf(error) })));
    worker.on('exit', (code) => resolve((who) => message('process-exited', { who, code, ending: '.' })));
    return {
      send: (request) => worker.postMessage(request),
      ended,
      async end() {
        // A thread inside a blocking call ends only when the call returns, and nobody should wait for that.
        worker.unref();
        void worker.terminate();
        resolve((who) => message('process-stopped', { who }));
      },
    };
  };

export const pythonProcess =
  (processes: Processes, print: Print): OpenChannel =>
  async (receive) => {
    const host = packageFile('resources', 'python', 'tool_host.py');
    const child = await processes.start(await processes.python(), ['-u', host], {
      env: { PYTHONIOENCODING: 'utf-8' },
    });
    const { stdin, stdout, stderr } = child.process;
    forward(print, stderr);
    if (stdout) {
      createInterface({ input: stdout }).on('line', (line) => {
        // A wrapper script or a site module may have printed before the host took the stream over.
        if (line.startsWith('{"id": ') && line.endsWith('}')) receive(parseStoredJson(line) as HostReply);
        else if (line) print(`${line}\n`);
      });
    }
    return {
      send: (request) => void stdin?.write(`${stringifyJson(request)}\n`),
      ended: child.ended.then((exit) => child.describeEnd(exit)),
      // The pause lets `atexit` handlers run and files be flushed.
      end: () => child.end(300),
    };
  };
