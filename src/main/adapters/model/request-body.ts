import type {
  ChatCompletionContentPartImage,
  ChatCompletionContentPartText,
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { ModelRequest } from '../../engine/ports/model.ts';
import { textOf, type ChatMessage, type Piece, type PromptPosition } from '../../log/chat.ts';

import type { Refusals } from './adaptable.ts';
import type { Connection } from './http.ts';
import { fullModelName } from './model-names.ts';
import { isStrictSchema } from './strict-schema.ts';

export type RequestBody = ChatCompletionCreateParamsStreaming;

const isText = (piece: unknown): piece is string => typeof piece === 'string';

type TextPart = ChatCompletionContentPartText & { cache_control?: { type: 'ephemeral' } };

/** Stands after the last piece that the server is asked to cache. */
const cacheMark = Symbol('cache mark');
type MarkedPiece = Piece | typeof cacheMark;

/** Plain text where that will do: not every server takes a list of parts. */
function contentOf(content: readonly MarkedPiece[]): string | (TextPart | ChatCompletionContentPartImage)[] {
  if (content.every(isText)) return content.join('');
  const parts: (TextPart | ChatCompletionContentPartImage)[] = [];
  for (const piece of content) {
    const last = parts.at(-1);
    const open = last?.type === 'text' && !last.cache_control ? last : undefined;
    if (piece === cacheMark) Object.assign(open ?? {}, { cache_control: { type: 'ephemeral' } });
    else if (!isText(piece)) parts.push({ type: 'image_url', image_url: { url: piece.url } });
    else if (open) open.text += piece;
    else if (piece) parts.push({ type: 'text', text: piece });
  }
  return parts;
}

/** The mark goes after any blank line that follows, since Claude refuses a part that holds nothing else. */
function withMark(content: readonly Piece[], after: number): MarkedPiece[] {
  const next = content.findIndex((piece, index) => index > after && (!isText(piece) || piece.trim()));
  return (content as MarkedPiece[]).toSpliced(next < 0 ? content.length : next, 0, cacheMark);
}

function assistantTurn(
  { content, functionCalls = [], reasoning }: ChatMessage,
  hasReasoned: boolean,
): ChatCompletionMessageParam {
  const text = textOf(content);
  if (functionCalls.length === 0) return { role: 'assistant', content: text };
  const block = reasoning && !reasoning.field ? `<think>\n${reasoning.text}\n</think>\n\n` : '';
  return {
    role: 'assistant',
    content: block + text || null,
    // DeepSeek wants the field on every turn that calls a tool, also one with no reasoning.
    ...(hasReasoned && { reasoning_content: '' }),
    ...functionCalls[0]?.echo?.turn,
    ...(reasoning?.field && { [reasoning.field]: reasoning.text }),
    tool_calls: functionCalls.map(({ id, echo, ...call }) => ({
      ...echo?.call,
      id,
      type: 'function',
      function: call,
    })),
  };
}

function wireMessages(
  messages: readonly ChatMessage[],
  cacheUpTo?: PromptPosition,
): ChatCompletionMessageParam[] {
  // Servers take pictures only from the user, so those of a system message go with the user's next turn.
  const pictures: MarkedPiece[] = [];
  const hasReasoned = messages.some(({ reasoning }) => reasoning?.field === 'reasoning_content');
  return messages.map((message, index) => {
    const { role, content, callId = '' } = message;
    if (role === 'assistant') return assistantTurn(message, hasReasoned);
    if (role === 'tool') return { role, content: textOf(content), tool_call_id: callId };
    const pieces: MarkedPiece[] = index === cacheUpTo?.message ? withMark(content, cacheUpTo.piece) : content;
    if (role === 'user') return { role, content: contentOf([...pictures.splice(0), ...pieces]) };
    pictures.push(...pieces.filter((piece) => typeof piece === 'object'));
    return {
      role,
      content: contentOf(pieces.filter((piece) => typeof piece !== 'object')) as string | TextPart[],
    };
  });
}

/** Other models cache the start of a prompt unasked. */
const cachesOnRequest = (model: string): boolean => /claude/i.test(model);

function responseFormat(
  { outputSchema }: ModelRequest,
  refused: Refusals,
  { dialect }: Connection,
): RequestBody['response_format'] {
  if (!outputSchema) return undefined;
  const { schema } = outputSchema;
  const strict = !refused.has('strict') && isStrictSchema(schema);
  // Anthropic takes a strict schema, and no other format.
  if (dialect === 'anthropic' && (!strict || refused.has('json_schema'))) return undefined;
  if (refused.has('json_schema')) {
    const wantsObject = schema.type === 'object' || (!schema.type && 'properties' in schema);
    return wantsObject && !refused.has('json_object') ? { type: 'json_object' } : undefined;
  }
  const name = outputSchema.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'output';
  return { type: 'json_schema', json_schema: { name, schema, ...(strict && { strict }) } };
}

/** In the form of Chat Completions. The other forms are made from this one. */
export function requestBody(request: ModelRequest, refused: Refusals, connection: Connection): RequestBody {
  const { model, temperature, max_tokens: cap } = request.settings;
  const asksForCache = cachesOnRequest(model) && !refused.has('cache_control');
  const tools = request.functions?.length
    ? request.functions.map((offer) => ({ type: 'function' as const, function: offer }))
    : undefined;
  const effort = tools && refused.has('reasoning_with_tools') ? 'none' : request.reasoningEffort;
  return {
    model: fullModelName(model, connection),
    messages: wireMessages(request.messages, asksForCache ? request.cacheUpTo : undefined),
    stream: true,
    stream_options: refused.has('stream_options') ? undefined : { include_usage: true },
    temperature: refused.has('temperature') ? undefined : temperature,
    [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: cap ?? undefined,
    reasoning_effort: refused.has('reasoning_effort') ? undefined : effort,
    response_format: responseFormat(request, refused, connection),
    tools,
  };
}
