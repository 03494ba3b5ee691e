// GigaChat has `functions` where others have `tools`, and its own form of `response_format`.
import type { ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import { isJsonObject, listOrEmpty, type Json, type JsonObject } from '../../chain/json.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { RequestBody } from './request-body.ts';
import { at, listAt, textAt, tryJson } from './wire.ts';

/** A parameter has one type, a choice is among texts, and an object lists its properties even if it has none. */
function plainSchema(given: Json | undefined): JsonObject {
  const whole = isJsonObject(given) ? given : {};
  const choice = listOrEmpty(whole.anyOf ?? whole.oneOf).find((part) => at(part, 'type') !== 'null');
  const schema = { ...(isJsonObject(choice) && choice), ...whole };
  const { description, properties, required, items, enum: values } = schema;
  const type =
    [schema.type ?? []].flat().find((name) => name !== 'null') ?? (properties ? 'object' : 'string');
  const inner = Object.entries(isJsonObject(properties) ? properties : {});
  return {
    type,
    ...(description !== undefined && { description }),
    ...(type === 'string' &&
      values !== undefined && { enum: listOrEmpty(values).filter((value) => typeof value === 'string') }),
    ...(type === 'array' && { items: plainSchema(items) }),
    ...(type === 'object' && {
      properties: Object.fromEntries(inner.map(([name, part]) => [name, plainSchema(part)])),
    }),
    ...(required !== undefined && { required }),
  };
}

function messagesOf(messages: readonly ChatCompletionMessageParam[]): object[] {
  let called = '';
  return messages.map((message, index) => {
    const { role, content } = message;
    if (Array.isArray(content)) throw new RepriseError('pictures-not-taken');
    // A function's result must be a JSON object, and only the first message may be the system's.
    if (role === 'tool')
      return { role: 'function', name: called, content: JSON.stringify({ result: content }) };
    if (role === 'system' && index > 0) return { role: 'user', content };
    const [call] = listAt(message, 'tool_calls');
    if (!call) return { role, content };
    called = textAt(call, 'function', 'name');
    return {
      role,
      content: content ?? '',
      function_call: { name: called, arguments: tryJson(textAt(call, 'function', 'arguments')) ?? {} },
      functions_state_id: at(message, 'functions_state_id'),
    };
  });
}

export function gigaChatBody(body: RequestBody): object {
  const { messages, tools, response_format: format, stream_options: _options, ...same } = body;
  const offers = tools?.flatMap((tool) => (tool.type === 'function' ? tool.function : []));
  return {
    ...same,
    messages: messagesOf(messages),
    functions: offers?.map((offer) => ({
      ...offer,
      parameters: plainSchema({ type: 'object', ...(offer.parameters as JsonObject) }),
    })),
    function_call: offers && 'auto',
    response_format:
      format?.type === 'json_schema'
        ? { type: format.type, schema: format.json_schema.schema, strict: format.json_schema.strict }
        : undefined,
  };
}
