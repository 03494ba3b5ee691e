import { isJsonObject } from '../../chain/json.ts';
import { addChunk, type ReplyDraft } from './draft.ts';
import { BrokenReply, faultUnder200 } from './failure.ts';
import { createFrameReader, type StreamFrame } from './frames.ts';
import type { LiveView } from './reasoning.ts';
import { at, tryJson } from './wire.ts';

const charactersPerCappedToken = 20;
/** Stops a server that never ends its reply before memory does. */
const longestReply = 50_000_000;
/** How long usage may take to follow the finish reason, on a server that then keeps the stream open. */
const usageWaitMs = 3000;
/** Time for a response to end after its last frame, so that its connection can be used again. */
const drainMs = 100;

interface Reading {
  draft: ReplyDraft;
  show: LiveView;
  maxTokens: number | null;
}

function takeChunk(chunk: unknown, { headers }: Response, { draft, show }: Reading): void {
  addChunk(draft, chunk, show);
  const error = at(chunk, 'error') || at(chunk, 'choices', 0, 'error');
  if (error) throw faultUnder200({ ...(isJsonObject(chunk) && chunk), error }, headers);
  if (draft.finishReason === 'error') throw new BrokenReply('reply-ended-in-error');
}

/** Returns whether there is nothing more to read. */
function takeFrame(frame: StreamFrame, response: Response, reading: Reading): boolean {
  const { draft, maxTokens } = reading;
  switch (frame.kind) {
    case 'done':
      return true;
    case 'error':
      throw faultUnder200(at(frame.body, 'error') ? frame.body : { error: frame.body }, response.headers);
    case 'garbled':
      if (draft.finishReason) return false;
      throw new BrokenReply('reply-chunk-broken');
    case 'chunk': {
      takeChunk(frame.json, response, reading);
      const limit = maxTokens && maxTokens > 0 ? maxTokens * charactersPerCappedToken : longestReply;
      if (draft.length > limit) draft.finishReason = 'length';
      return draft.length > limit;
    }
  }
}

async function readStream(response: Response, body: ReadableStream, reading: Reading): Promise<void> {
  const reader: ReadableStreamDefaultReader<Uint8Array> = body.getReader();
  const framesOf = createFrameReader();
  const close = (): void => void reader.cancel().catch(() => {});
  let usageWait: NodeJS.Timeout | undefined;
  try {
    for (let ended = false; !ended;) {
      // A broken connection is an end like any other: what has arrived tells whether the reply is whole.
      const { value, done } = await reader.read().catch(() => ({ value: undefined, done: true }));
      if (framesOf(value).some((frame) => takeFrame(frame, response, reading))) return;
      if (reading.draft.finishReason) usageWait ??= setTimeout(close, usageWaitMs);
      ended = done;
    }
    if (!reading.draft.finishReason) throw new BrokenReply('reply-incomplete');
  } finally {
    clearTimeout(usageWait);
    setTimeout(close, drainMs).unref();
  }
}

/** Fills the draft from a response under 200. If it throws, the draft holds what had arrived. */
export async function readReply(response: Response, reading: Reading): Promise<void> {
  const isStream = /text\/event-stream/i.test(response.headers.get('content-type') ?? '');
  if (isStream && response.body) return readStream(response, response.body, reading);

  const text = await response.text();
  const json = tryJson(text);
  takeChunk(json, response, reading);
  if (!isJsonObject(at(json, 'choices', 0, 'message'))) {
    throw new BrokenReply('reply-missing', json ?? text);
  }
}
