import { setTimeout as delay } from 'node:timers/promises';
import type { Json } from '../../chain/json.ts';
import { TimedOut, timedOut } from '../../engine/errors.ts';
import { ToolError, UnusableValue, type ToolContext } from '../../engine/ports/tools.ts';
import { untilAborted } from '../../engine/timing.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message, verbatim } from '../../messages/index.ts';
import type { HostChannel, OpenChannel } from './channels.ts';
import type { HostReply, HostTask } from './protocol.ts';

/** Where one run's tools of one language live. It starts with its first task, and again after it has died. */
export interface ToolHost {
  perform(task: HostTask, context: ToolContext): Promise<Json>;
  close(): Promise<void>;
}

interface Waiting extends Pick<PromiseWithResolvers<Json>, 'resolve' | 'reject'> {
  task: HostTask;
  emit: ToolContext['emit'];
}

interface HostConnection {
  channel: HostChannel;
  waiting: Map<number, Waiting>;
  /** Resolves when every cancel so far has been answered. */
  attentive: Promise<unknown>;
  isOver: boolean;
}

/** How long a new task waits for a host that is still busy with a cancelled one. */
const patienceMs = 2000;

function failureOf(reply: Extract<HostReply, { error: string }>, task: HostTask): Error {
  const reason = reply.reason ?? verbatim(reply.error);
  if (reply.kind === 'unusable') return new UnusableValue(reason);
  if (reply.kind === 'failed' || task.action !== 'call') return new ToolError(reason, reply.className);
  const error = timedOut(message('the-tool', { name: task.name }));
  return reply.error
    ? new TimedOut(message('timed-out-saying', { cause: error.reason, words: reason }))
    : error;
}

async function openSession(language: string, open: OpenChannel): Promise<HostConnection> {
  const waiting = new Map<number, Waiting>();
  const channel = await open((reply) => {
    const call = waiting.get(reply.id);
    if (!call) return;
    if ('event' in reply) return call.emit(reply.event, reply.payload);
    waiting.delete(reply.id);
    if ('error' in reply) call.reject(failureOf(reply, call.task));
    else call.resolve(reply.value);
  });
  const session: HostConnection = { channel, waiting, attentive: Promise.resolve(), isOver: false };
  void channel.ended.then((how) => {
    session.isOver = true;
    for (const call of waiting.values())
      call.reject(new RepriseError(how(message('the-tool-process', { language }))));
  });
  return session;
}

async function isUsable(session: HostConnection): Promise<boolean> {
  const answered = new AbortController();
  const isStuck = await Promise.race([
    session.attentive.then(() => false),
    delay(patienceMs, true, { signal: answered.signal }),
  ]).finally(() => answered.abort());
  if (isStuck) await session.channel.end();
  return !isStuck && !session.isOver;
}

export function createHost(language: string, open: OpenChannel): ToolHost {
  let latest: Promise<HostConnection | undefined> = Promise.resolve(undefined);
  let started: HostConnection | undefined;
  let isClosed = false;
  let lastId = 0;

  function usableSession(): Promise<HostConnection> {
    const next = latest.then(async (session) => {
      if (session && (await isUsable(session))) return session;
      if (isClosed) throw new RepriseError('run-has-ended');
      started = await openSession(language, open);
      return started;
    });
    latest = next.catch(() => undefined);
    return next;
  }

  return {
    async perform(task, { signal, emit }) {
      const session = await untilAborted(usableSession(), signal);
      const id = ++lastId;
      const { promise, resolve, reject } = Promise.withResolvers<Json>();
      session.waiting.set(id, {
        task,
        resolve,
        reject,
        emit: (...event) => (signal.aborted ? undefined : emit(...event)),
      });
      session.channel.send({ id, ...task });
      try {
        return await untilAborted(promise, signal);
      } finally {
        if (session.waiting.has(id) && !session.isOver) {
          session.channel.send({ id, action: 'cancel' });
          session.attentive = Promise.allSettled([session.attentive, promise]);
        }
      }
    },
    async close() {
      isClosed = true;
      await started?.channel.end();
      await (await latest)?.channel.end();
    },
  };
}
