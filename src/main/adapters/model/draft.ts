// A reply while it is being put together from chunks.
import { isJsonObject } from '../../chain/json.ts';
import { weighText } from '../../engine/estimate/tokens.ts';
import type { Echo, ModelReply, Reasoning, Usage } from '../../log/chat.ts';
import { addCallPart, finishedCalls, keepEcho, type CallDraft } from './call-drafts.ts';
import { maskKeys } from './mask.ts';
import { splitThinking, type LiveView } from './reasoning.ts';
import { amountAt, at, listAt, textAt } from './wire.ts';

export interface ReplyDraft {
  content: string;
  reasoning: Reasoning;
  refusal: string;
  calls: CallDraft[];
  /** The characters of all four, and a guess at their tokens. */
  length: number;
  tokens: number;
  echo: Required<Pick<Echo, 'turn' | 'items'>>;
  finishReason: string | null;
  stoppedAt?: number;
  usage: Usage | null;
  isFromOllama: boolean;
}

export const emptyDraft = (): ReplyDraft => ({
  content: '',
  reasoning: { text: '', field: null },
  refusal: '',
  calls: [],
  length: 0,
  tokens: 0,
  echo: { turn: {}, items: [] },
  finishReason: null,
  usage: null,
  isFromOllama: false,
});

function readUsage(usage: unknown): Usage | undefined {
  // GigaChat leaves its cached tokens out of the prompt's.
  const precached = amountAt(usage, 'precached_prompt_tokens');
  const prompt = (amountAt(usage, 'prompt_tokens') ?? 0) + (precached ?? 0);
  const written = amountAt(usage, 'completion_tokens');
  // No prompt is empty, so zero is a server's way of not counting.
  if (!prompt || written === undefined) return undefined;
  const reasoning = amountAt(usage, 'completion_tokens_details', 'reasoning_tokens') ?? 0;
  const reasoningIsApart = amountAt(usage, 'total_tokens') === prompt + written + reasoning;
  const cached =
    amountAt(usage, 'prompt_tokens_details', 'cached_tokens') ??
    amountAt(usage, 'prompt_cache_hit_tokens') ??
    precached;
  return {
    prompt: Math.round(prompt),
    completion: Math.round(reasoningIsApart ? written + reasoning : written),
    cached: Math.min(cached ?? 0, prompt),
    reasoning,
    cost: amountAt(usage, 'cost') ?? null,
  };
}

function contentOf(message: unknown): string {
  const parts = listAt(message, 'content').map((part) => textAt(part, 'text'));
  return textAt(message, 'content') || parts.join('');
}

/** GigaChat makes one call a turn, in OpenAI's older form. */
function callPartsOf(message: unknown): unknown[] {
  const single = at(message, 'function_call');
  const parts = listAt(message, 'tool_calls');
  return parts.length === 0 && isJsonObject(single) ? [{ function: single }] : parts;
}

/** Adds a chunk of a stream, or a whole reply. */
export function addChunk(draft: ReplyDraft, chunk: unknown, show: LiveView): void {
  const choice = at(chunk, 'choices', 0);
  // Some servers repeat the whole message in their last chunk.
  const message = at(choice, 'delta') ?? (draft.length === 0 ? at(choice, 'message') : undefined);
  const content = contentOf(message);
  const field = textAt(message, 'reasoning_content') ? 'reasoning_content' : 'reasoning';
  const reasoning = textAt(message, field);
  const refusal = textAt(message, 'refusal');
  const ofCalls = callPartsOf(message).map((part) => addCallPart(draft.calls, part));
  const added = [content, reasoning, refusal, ...ofCalls].join('');

  draft.content += content;
  draft.refusal += refusal;
  if (reasoning) draft.reasoning = { text: draft.reasoning.text + reasoning, field };
  draft.length += added.length;
  draft.tokens += weighText(added);
  keepEcho(draft.echo.turn, message);
  draft.echo.items.push(...listAt(message, 'output_items').filter(isJsonObject));
  draft.finishReason ??= textAt(choice, 'finish_reason') || null;
  draft.usage = readUsage(at(chunk, 'usage')) ?? draft.usage;
  draft.isFromOllama ||= at(chunk, 'system_fingerprint') === 'fp_ollama';
  if (content || reasoning) show(content, reasoning);
}

export function replyOf(draft: ReplyDraft, keys: readonly string[]): ModelReply {
  const { finishReason, stoppedAt, usage } = draft;
  const raw = maskKeys(draft.content, keys);
  const { text, thinking } = splitThinking(raw);
  const reasoning = [maskKeys(draft.reasoning.text, keys), thinking].filter(Boolean).join('\n\n');
  const functionCalls = finishedCalls(draft.calls, draft.echo, keys);
  return {
    text,
    ...(raw !== text && { raw }),
    ...(reasoning && { reasoning: { text: reasoning, field: draft.reasoning.field } }),
    ...(functionCalls.length > 0 && { functionCalls }),
    ...(draft.refusal.trim() && { refusal: maskKeys(draft.refusal, keys).trim() }),
    ...(stoppedAt && { stoppedAt }),
    finishReason,
    usage,
  };
}
