import type {
  ChatCompletionContentPart,
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { ModelRequest } from '../../engine/ports/model.ts';
import { textOf, type ChatMessage, type Piece } from '../../log/chat.ts';

export type RequestBody = ChatCompletionCreateParamsStreaming;

/** What a server may refuse, and a request can do without. The library stores these names. */
export const adaptable = [
  'stream_options',
  'temperature',
  'max_tokens',
  'json_schema',
  'json_object',
] as const;
export type AdaptableParameter = (typeof adaptable)[number];

const isText = (piece: Piece): piece is string => typeof piece === 'string';

/** Plain text unless there is a picture: not every server takes a list of parts. */
function userTurn(content: readonly Piece[]): ChatCompletionMessageParam {
  if (content.every(isText)) return { role: 'user', content: content.join('') };
  const parts: ChatCompletionContentPart[] = [];
  for (const piece of content) {
    const last = parts.at(-1);
    if (!isText(piece)) parts.push({ type: 'image_url', image_url: { url: piece.url } });
    else if (last?.type === 'text') last.text += piece;
    else if (piece) parts.push({ type: 'text', text: piece });
  }
  return { role: 'user', content: parts };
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

function wireMessages(messages: readonly ChatMessage[]): ChatCompletionMessageParam[] {
  // Servers take pictures only from the user, so those of a system message go with the user's next turn.
  const pictures: Piece[] = [];
  return messages.map((message) => {
    const { role, content, callId = '' } = message;
    if (role === 'user') return userTurn([...pictures.splice(0), ...content]);
    if (role === 'assistant') return assistantTurn(message);
    if (role === 'tool') return { role, content: textOf(content), tool_call_id: callId };
    pictures.push(...content.filter((piece) => !isText(piece)));
    return { role, content: content.filter(isText).join('') };
  });
}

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
  return {
    model,
    messages: wireMessages(request.messages),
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
