// Loads one run's JavaScript tools and calls them, in a process or a thread of its own.
import { pathToFileURL } from 'node:url';
import { parentPort } from 'node:worker_threads';
import type { Json } from '../../chain/json.ts';
import { UnusableValue } from '../../engine/ports/tools.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { HostAnswer, HostRequest, ToolSource, HostTask } from './protocol.ts';
import { callFunction, describeFunction, type ToolFunction } from './tool-function.ts';

const running = new Map<number, AbortController>();

function send(id: number, answer: HostAnswer): void {
  if (!running.has(id)) return;
  if (!('event' in answer)) running.delete(id);
  if (parentPort) parentPort.postMessage({ id, ...answer });
  else process.send?.({ id, ...answer });
}

async function functionsOf(source: ToolSource): Promise<Map<string, ToolFunction>> {
  if (!('file' in source)) throw new Error('A JavaScript module is named by its file.');
  const exported = (await import(pathToFileURL(source.file).href)) as Record<string, unknown>;
  return new Map(
    Object.entries(exported).filter(
      (entry): entry is [string, ToolFunction] =>
        typeof entry[1] === 'function' && entry[0] !== 'default' && entry[0] !== 'module.exports',
    ),
  );
}

async function perform(id: number, task: HostTask, signal: AbortSignal): Promise<Json> {
  const functions = await functionsOf(task.source);
  if (task.action === 'list') {
    const tools = Array.from(functions, ([name, tool]) => describeFunction(name, tool));
    return JSON.parse(JSON.stringify(tools)) as Json;
  }
  const tool = functions.get(task.name);
  if (!tool) throw new RepriseError('module-lacks-function', { name: task.name });
  return callFunction(tool, task.args, {
    signal,
    emit: (event, payload = null) => send(id, { event, payload }),
  });
}

function receive(request: HostRequest): void {
  const { id } = request;
  if (request.action === 'cancel') {
    const call = running.get(id);
    send(id, { error: 'The call was cancelled.', kind: 'failed' });
    call?.abort();
    return;
  }
  const call = new AbortController();
  running.set(id, call);
  perform(id, request, call.signal).then(
    (value) => send(id, { value }),
    (error: unknown) =>
      send(id, {
        error: error instanceof Error ? error.message || error.name : String(error),
        reason: error instanceof RepriseError ? error.reason : undefined,
        className: error instanceof Error ? error.constructor.name : undefined,
        kind: error instanceof UnusableValue ? 'unusable' : 'failed',
      }),
  );
}

// A promise that one tool left behind must not take the other calls down with it.
process.on('unhandledRejection', (reason) => console.error(reason));
(parentPort ?? process).on('message', receive);
