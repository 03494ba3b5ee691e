// Ollama does not refuse a prompt that passes its window. It drops the oldest messages, cuts what is still too long
// to the window or to half of it, and answers as if it had read everything.
import { guessPrompt } from '../../engine/estimate/tokens.ts';
import type { ModelRequest } from '../../engine/ports/model.ts';
import { textOf, type ChatMessage } from '../../log/chat.ts';
import { createAsker, type Ask } from './caller.ts';
import type { Connection } from './http.ts';
import { plainModelName } from './model-names.ts';
import { amountAt, listAt, textAt } from './wire.ts';

/** How far a cut prompt's count may lie from the window, or from its half. */
const slack = 32;
/** Even a poor vocabulary has this many bytes to a token. */
const leastBytesPerToken = 2;
const leastUsualWindow = 2048;
const padding = '\n\nPlease go on.';

/** From the answer of `/api/ps`, which lists only the models that are loaded. */
export function ollamaWindowIn(loaded: unknown, model: string): number | undefined {
  const entry = listAt(loaded, 'models').find(
    (one) => plainModelName(textAt(one, 'name') || textAt(one, 'model')) === plainModelName(model),
  );
  return amountAt(entry, 'context_length') || undefined;
}

export async function askOllamaWindow(
  ask: Ask,
  model: string,
  signal: AbortSignal,
): Promise<number | undefined> {
  return ollamaWindowIn(await ask('/api/ps', { signal }).catch(() => undefined), model);
}

/** Has the model loaded, which generates nothing, and gives the window that it got. */
export async function loadOllamaModel(
  connection: Connection,
  model: string,
  seconds: number,
): Promise<number | undefined> {
  const ask = createAsker(connection);
  const signal = AbortSignal.timeout(seconds * 1000);
  await ask('/api/generate', { body: { model, stream: false }, signal }).catch(() => undefined);
  return askOllamaWindow(ask, model, signal);
}

/** For an Ollama that tells no window, such as one behind a gateway: the least of its usual ones that holds the count. */
export const leastWindowFor = (counted: number): number =>
  2 ** Math.ceil(Math.log2(Math.max(counted - slack, leastUsualWindow)));

/** Whether the server's count could be that of a prompt that it has cut. */
export function mayBeCut({ messages, functions }: ModelRequest, counted: number, window: number): boolean {
  if (Math.abs(counted - window / 2) <= slack || counted >= window - slack) return true;
  const droppable = messages.slice(0, -1).filter(({ role }) => role !== 'system');
  const sizeOf = ({ content, functionCalls = [] }: ChatMessage): number =>
    Buffer.byteLength(textOf(content) + functionCalls.map((call) => call.arguments).join('')) /
    leastBytesPerToken;
  return (
    guessPrompt(messages, functions) > window ||
    droppable.some((one) => counted + sizeOf(one) + slack > window)
  );
}

/** A request for one token, with a few words added to the oldest message. If its count is no higher, text was dropped. */
export function paddedRequest(request: ModelRequest): ModelRequest {
  const oldest = request.messages.findIndex(({ role }) => role !== 'system');
  return {
    ...request,
    settings: { ...request.settings, max_tokens: 1 },
    messages: request.messages.map((message, index) =>
      index === oldest ? { ...message, content: [...message.content, padding] } : message,
    ),
  };
}
