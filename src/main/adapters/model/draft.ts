// A reply while it is being put together from chunks.
import type { FunctionCall, ModelReply, Reasoning, Usage } from '../../log/chat.ts';
import { maskKey } from './mask.ts';
import { splitThinking, type LiveView } from './reasoning.ts';
import { amountAt, at, listAt, textAt } from './wire.ts';

export interface ReplyDraft {
  content: string;
  reasoning: Reasoning;
  calls: Map<number, FunctionCall>;
  /** The characters of all three. */
  length: number;
  finishReason: string | null;
  usage: Usage | null;
}

export function emptyDraft(): ReplyDraft {
  const reasoning = { text: '', field: null };
  return { content: '', reasoning, calls: new Map(), length: 0, finishReason: null, usage: null };
}

function readUsage(usage: unknown): Usage | undefined {
  const prompt = amountAt(usage, 'prompt_tokens');
  const written = amountAt(usage, 'completion_tokens');
  // No prompt is empty, so zero is a server's way of not counting.
  if (!prompt || written === undefined) return undefined;
  const reasoning = amountAt(usage, 'completion_tokens_details', 'reasoning_tokens') ?? 0;
  const reasoningIsApart = amountAt(usage, 'total_tokens') === prompt + written + reasoning;
  const cached =
    amountAt(usage, 'prompt_tokens_details', 'cached_tokens') ?? amountAt(usage, 'prompt_cache_hit_tokens');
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

function addCall(draft: ReplyDraft, part: unknown): void {
  const { calls } = draft;
  const [id, name] = [textAt(part, 'id'), textAt(part, 'function', 'name')];
  // With no index, a part that has a name begins a call, and any other continues the last one.
  const index = amountAt(part, 'index') ?? (name ? calls.size : Math.max(calls.size - 1, 0));
  const call = calls.get(index) ?? { id: '', name: '', arguments: '' };
  const given = at(part, 'function', 'arguments') ?? '';
  const piece = typeof given === 'string' ? given : JSON.stringify(given);
  calls.set(index, { id: call.id || id, name: call.name || name, arguments: call.arguments + piece });
  draft.length += piece.length;
}

/** Adds a chunk of a stream, or a whole reply. */
export function addChunk(draft: ReplyDraft, chunk: unknown, show: LiveView): void {
  const choice = at(chunk, 'choices', 0);
  // Some servers repeat the whole message in their last chunk.
  const message = at(choice, 'delta') ?? (draft.length === 0 ? at(choice, 'message') : undefined);
  const content = contentOf(message);
  const field = textAt(message, 'reasoning_content') ? 'reasoning_content' : 'reasoning';
  const reasoning = textAt(message, field);

  draft.content += content;
  if (reasoning) draft.reasoning = { text: draft.reasoning.text + reasoning, field };
  draft.length += content.length + reasoning.length;
  for (const part of listAt(message, 'tool_calls')) addCall(draft, part);
  draft.finishReason ??= textAt(choice, 'finish_reason') || null;
  draft.usage = readUsage(at(chunk, 'usage')) ?? draft.usage;
  if (content || reasoning) show(content, reasoning);
}

export function replyOf(draft: ReplyDraft, key: string | undefined): ModelReply {
  const raw = maskKey(draft.content, key);
  const { text, thinking } = splitThinking(raw);
  const reasoning = [maskKey(draft.reasoning.text, key), thinking].filter(Boolean).join('\n\n');
  const functionCalls = [...draft.calls]
    .sort(([left], [right]) => left - right)
    .map(([index, call]) => ({
      id: maskKey(call.id, key) || `call_${index}`,
      name: maskKey(call.name, key),
      arguments: maskKey(call.arguments, key),
    }));
  return {
    text,
    ...(raw !== text && { raw }),
    ...(reasoning && { reasoning: { text: reasoning, field: draft.reasoning.field } }),
    ...(functionCalls.length > 0 && { functionCalls }),
    finishReason: draft.finishReason,
    usage: draft.usage,
  };
}
