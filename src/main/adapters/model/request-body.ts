import type {
  ChatCompletionContentPartImage,
  ChatCompletionContentPartText,
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { ModelRequest } from '../../engine/ports/model.ts';
import { textOf, type ChatMessage, type Piece, type PromptPosition } from '../../log/chat.ts';

export type RequestBody = ChatCompletionCreateParamsStreaming;

/** What a server may refuse, and a request can do without. The library stores these names. */
export const adaptable = [
  'stream_options',
  'temperature',
  'max_tokens',
  'json_schema',
  'json_object',
  'cache_control',
] as const;
export type AdaptableParameter = (typeof adaptable)[number];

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

function assistantTurn({ content, functionCalls = [], reasoning }: ChatMessage): ChatCompletionMessageParam {
  const text = textOf(content);
  if (functionCalls.length === 0) return { role: 'assistant', content: text };
  const block = reasoning && !reasoning.field ? `<think>\n${reasoning.text}\n</think>\n\n` : '';
  return {
    role: 'assistant',
    content: block + text || null,
    ...(reasoning?.field && { [reasoning.field]: reasoning.text }),
    tool_calls: functionCalls.map(({ id, ...call }) => ({ id, type: 'function', function: call })),
  };
}

function wireMessages(
  messages: readonly ChatMessage[],
  cacheUpTo?: PromptPosition,
): ChatCompletionMessageParam[] {
  // Servers take pictures only from the user, so those of a system message go with the user's next turn.
  const pictures: MarkedPiece[] = [];
  return messages.map((message, index) => {
    const { role, content, callId = '' } = message;
    if (role === 'assistant') return assistantTurn(message);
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
  refused: ReadonlySet<AdaptableParameter>,
): RequestBody['response_format'] {
  if (!outputSchema) return undefined;
  if (refused.has('json_schema')) return refused.has('json_object') ? undefined : { type: 'json_object' };
  const name = outputSchema.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'output';
  return { type: 'json_schema', json_schema: { name, schema: outputSchema.schema } };
}

export function requestBody(request: ModelRequest, refused: ReadonlySet<AdaptableParameter>): RequestBody {
  const { model, temperature, max_tokens: cap } = request.settings;
  const asksForCache = cachesOnRequest(model) && !refused.has('cache_control');
  return {
    model,
    messages: wireMessages(request.messages, asksForCache ? request.cacheUpTo : undefined),
    stream: true,
    stream_options: refused.has('stream_options') ? undefined : { include_usage: true },
    temperature: refused.has('temperature') ? undefined : temperature,
    [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: cap ?? undefined,
    response_format: responseFormat(request, refused),
    tools: request.functions?.length
      ? request.functions.map((offer) => ({ type: 'function', function: offer }))
      : undefined,
  };
}
