// OpenAI's Responses API, to and from the forms of Chat Completions. The server is asked to store nothing.
import type { ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import type {
  ResponseCreateParamsStreaming,
  ResponseInputContent,
  ResponseInputItem,
} from 'openai/resources/responses/responses';
import type { ModelRequest } from '../../engine/ports/model.ts';
import { textOf, type ChatMessage } from '../../log/chat.ts';
import type { RequestBody } from './request-body.ts';
import { at, listAt, textAt } from './wire.ts';

/** The API refuses a lower `max_output_tokens`. */
const leastOutputTokens = 16;

function assistantItems({ content, functionCalls = [] }: ChatMessage): ResponseInputItem[] {
  const given = functionCalls[0]?.echo?.items;
  if (given) return given as unknown as ResponseInputItem[];
  const text = textOf(content);
  return [
    ...(text ? [{ role: 'assistant' as const, content: text }] : []),
    ...functionCalls.map(({ id, name, arguments: written }) => ({
      type: 'function_call' as const,
      call_id: id,
      name,
      arguments: written,
    })),
  ];
}

function inputPart(part: unknown): ResponseInputContent {
  const url = textAt(part, 'image_url', 'url');
  return url
    ? { type: 'input_image', image_url: url, detail: 'auto' }
    : { type: 'input_text', text: textAt(part, 'text') };
}

function itemsOf(message: ChatMessage, sent: ChatCompletionMessageParam | undefined): ResponseInputItem[] {
  const { role, content, callId = '' } = message;
  if (role === 'assistant') return assistantItems(message);
  if (role === 'tool') return [{ type: 'function_call_output', call_id: callId, output: textOf(content) }];
  return [{ role, content: Array.isArray(sent?.content) ? sent.content.map(inputPart) : textOf(content) }];
}

export function responsesBody(request: ModelRequest, chat: RequestBody): ResponseCreateParamsStreaming {
  const { response_format: format, reasoning_effort: effort } = chat;
  const cap = request.settings.max_tokens;
  return {
    model: chat.model,
    input: request.messages.flatMap((message, index) => itemsOf(message, chat.messages[index])),
    stream: true,
    store: false,
    include: ['reasoning.encrypted_content'],
    temperature: chat.temperature,
    max_output_tokens: cap && cap > 0 ? Math.max(cap, leastOutputTokens) : undefined,
    reasoning: effort ? { effort } : undefined,
    text: format && {
      format:
        format.type === 'json_schema'
          ? { type: format.type, schema: {}, strict: false, ...format.json_schema }
          : format,
    },
    tools: chat.tools && request.functions?.map((offer) => ({ type: 'function', ...offer, strict: false })),
  };
}

function callsAndEcho(items: unknown[]): object {
  const calls = items.filter((item) => at(item, 'type') === 'function_call');
  return {
    output_items: items,
    tool_calls: calls.map((call) => ({ id: at(call, 'call_id'), function: call })),
  };
}

function ending(response: unknown, part: object): object {
  const usage = at(response, 'usage');
  const status = textAt(response, 'status');
  const reason =
    textAt(response, 'incomplete_details', 'reason') || (status === 'completed' ? 'stop' : 'error');
  return {
    choices: [{ ...part, finish_reason: reason === 'max_output_tokens' ? 'length' : reason }],
    error: at(response, 'error'),
    usage: {
      prompt_tokens: at(usage, 'input_tokens'),
      completion_tokens: at(usage, 'output_tokens'),
      prompt_tokens_details: at(usage, 'input_tokens_details'),
      completion_tokens_details: at(usage, 'output_tokens_details'),
      cost: at(usage, 'cost'),
    },
  };
}

function wholeReply(response: unknown): object {
  const items = listAt(response, 'output');
  const parts = items.flatMap((item) => (at(item, 'type') === 'message' ? listAt(item, 'content') : []));
  const refusal = parts.map((part) => textAt(part, 'refusal')).join('');
  return ending(response, { message: { content: parts, refusal, ...callsAndEcho(items) } });
}

const deltaFields = new Map([
  ['response.output_text.delta', 'content'],
  ['response.refusal.delta', 'refusal'],
  ['response.reasoning_text.delta', 'reasoning'],
  ['response.reasoning_summary_text.delta', 'reasoning'],
]);

/** An event of a stream as a chunk, or a whole response as a whole reply. */
export function asChatChunk(event: unknown): unknown {
  const type = textAt(event, 'type');
  const field = deltaFields.get(type);
  if (field) return { choices: [{ delta: { [field]: at(event, 'delta') } }] };
  if (type === 'response.output_item.done')
    return { choices: [{ delta: callsAndEcho([at(event, 'item')]) }] };
  if (/^response\.(completed|incomplete|failed)$/.test(type)) return ending(at(event, 'response'), {});
  if (type === 'error') return { error: at(event, 'error') ?? event };
  return at(event, 'object') === 'response' ? wholeReply(event) : event;
}
