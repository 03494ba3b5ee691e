import { isJsonObject } from '../../chain/json.ts';
import { defaultReplyLimit } from '../../chain/model-settings.ts';
import { endingOf } from '../../engine/ports/finish-reasons.ts';
import type { ModelRequest } from '../../engine/ports/model.ts';
import { message } from '../../messages/index.ts';
import { addChunk, type ReplyDraft } from './draft.ts';
import { BrokenReply, faultUnder200 } from './failure.ts';
import { createFrameReader, type StreamFrame } from './frames.ts';
import type { LiveView } from './reasoning.ts';
import { at, tryJson } from './wire.ts';

const charactersPerCappedToken = 20;
/** How long usage may take to follow the finish reason, on a server that then keeps the stream open. */
const usageWaitMs = 3000;
/** Time for a response to end after its last frame, so that its connection can be used again. */
const drainMs = 100;

interface Reading {
  draft: ReplyDraft;
  show: LiveView;
  request: ModelRequest;
  /** Turns what another API sends into a chunk, or a whole reply, of Chat Completions. */
  translate?: (json: unknown) => unknown;
}

function takeChunk(chunk: unknown, { headers }: Response, { draft, show }: Reading): void {
  addChunk(draft, chunk, show);
  const error = at(chunk, 'error') || at(chunk, 'choices', 0, 'error');
  if (error) throw faultUnder200({ ...(isJsonObject(chunk) && chunk), error }, headers);
  const reason = draft.finishReason;
  if (reason && endingOf(reason) === 'broken')
    throw new BrokenReply(message('reply-ended-in-error', { reason }));
}

/** Ends a reply that runs on. One that came in a single piece is already paid for, and stands. */
function stopIfEndless({ draft, request }: Reading, lengthBefore: number): boolean {
  const { settings, replyLimit = defaultReplyLimit } = request;
  if (settings.max_tokens && settings.max_tokens > 0) {
    if (draft.length <= settings.max_tokens * charactersPerCappedToken) return false;
  } else {
    const runsOn = lengthBefore > 0 && draft.length > lengthBefore && !draft.finishReason;
    if (!runsOn || draft.tokens <= replyLimit) return false;
    draft.stoppedAt = replyLimit;
  }
  draft.finishReason = 'length';
  return true;
}

/** Returns whether there is nothing more to read. */
function takeFrame(frame: StreamFrame, response: Response, reading: Reading): boolean {
  const { draft, translate } = reading;
  switch (frame.kind) {
    case 'done':
      return true;
    case 'error':
      throw faultUnder200(at(frame.body, 'error') ? frame.body : { error: frame.body }, response.headers);
    case 'garbled':
      if (draft.finishReason) return false;
      throw new BrokenReply(message('reply-chunk-broken'));
    case 'chunk': {
      const lengthBefore = draft.length;
      takeChunk(translate?.(frame.json) ?? frame.json, response, reading);
      return stopIfEndless(reading, lengthBefore);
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
    if (!reading.draft.finishReason) throw new BrokenReply(message('reply-incomplete'));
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
  const whole = reading.translate?.(json) ?? json;
  takeChunk(whole, response, reading);
  if (!isJsonObject(at(whole, 'choices', 0, 'message'))) {
    throw new BrokenReply(message('reply-missing'), json ?? text);
  }
}
