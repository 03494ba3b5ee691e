// How one process steers a run that another owns: an order and its reply over a local socket, so that a secret answer
// touches no disk.
import { chmod } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { addressOfOwner } from '../../library/runs/owner.ts';
import type { ChainEvent } from '../../log/outcome.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { Answer, Question } from './questions.ts';

export type Order =
  | { action: 'pause' | 'continue' | 'cancel' | 'list-questions' }
  | { action: 'answer'; requestId: string; answer: Answer }
  | { action: 'event'; event: ChainEvent };

/** Gives the questions that are open afterwards. */
export type Obey = (order: Order) => Promise<Question[]>;

type Reply = { questions: Question[] } | { refusal: Message };

const longestSilenceMs = 15_000;

/** Reading a stream to its end would otherwise close it, before the reply is written. */
const received = (socket: Socket): Promise<unknown> => json(socket.iterator({ destroyOnReturn: false }));

/** Returns the way to stop. If the socket cannot be had, the run goes on, and other processes are told so. */
export function takeOrders(owner: string, obey: Obey): () => void {
  async function replyTo(socket: Socket): Promise<Reply> {
    try {
      return { questions: await obey((await received(socket)) as Order) };
    } catch (error) {
      return { refusal: reasonOf(error) };
    }
  }
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    socket.on('error', () => socket.destroy());
    void replyTo(socket).then((reply) => socket.end(JSON.stringify(reply)));
  });
  const address = addressOfOwner(owner);
  server.on('error', () => server.close());
  // Windows' pipes have no modes, and only their creator may write to them.
  server.listen(address, () => void chmod(address, 0o600).catch(() => {})).unref();
  return () => void server.close();
}

/** Undefined if the owner gave no reply. */
export async function sendOrder(owner: string, order: Order): Promise<Question[] | undefined> {
  const socket = connect({ path: addressOfOwner(owner), signal: AbortSignal.timeout(longestSilenceMs) });
  socket.end(JSON.stringify(order));
  const reply = (await json(socket).catch(() => undefined)) as Reply | undefined;
  if (reply && 'refusal' in reply) throw new RepriseError(reply.refusal);
  return reply?.questions;
}
