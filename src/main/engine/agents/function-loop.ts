// A conversation in which a model calls functions, turn by turn, until the step that leads it has what it wants.
import { isJsonObject, type JsonObject } from '../../chain/json.ts';
import { parseJson } from '../../chain/json-text.ts';
import type { FunctionOffer, ModelReply } from '../../log/chat.ts';
import { message } from '../../messages/index.ts';
import type { PromptMessage } from '../prompts/messages.ts';
import type { ModelQuestion } from '../step-context.ts';

export interface RequestedCall {
  name: string;
  /** Undefined if the model wrote anything but one JSON object. */
  args: JsonObject | undefined;
  /** Its turn and its place in the turn, such as `2.1`. It keeps equal calls apart in the record. */
  label: string;
}

/** The end of the loop, or one answer for each call. To a reply that has no call, the answers go as the user's words. */
export type TurnResponse<End> = { end: End } | { answers: string[] };

interface FunctionLoop<End> {
  opening: PromptMessage[];
  functions: FunctionOffer[];
  maxTurns: number;
  ask(question: Omit<ModelQuestion, 'settings'>): Promise<ModelReply>;
  respond(text: string, calls: RequestedCall[]): Promise<TurnResponse<End>>;
}

function parseArguments(text: string): JsonObject | undefined {
  try {
    const value = parseJson(text.trim() || '{}');
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Gives no `end` if the turns ran out. */
export async function runFunctionLoop<End>(loop: FunctionLoop<End>): Promise<{ end?: End; turns: number }> {
  const { functions, maxTurns } = loop;
  let messages = loop.opening;
  for (let turn = 1; turn <= maxTurns; turn++) {
    const reply = await loop.ask({ purpose: message('turn', { number: turn }), messages, functions });
    const { text, reasoning, functionCalls = [] } = reply;
    const calls = functionCalls.map((call, index) => ({
      name: call.name,
      args: parseArguments(call.arguments),
      label: `${turn}.${index + 1}`,
    }));
    const response = await loop.respond(text, calls);
    if ('end' in response) return { end: response.end, turns: turn };
    messages = [
      ...messages,
      {
        role: 'assistant',
        content: [text],
        ...(calls.length > 0 && { functionCalls }),
        ...(reasoning && { reasoning }),
      },
      ...response.answers.map((answer, index): PromptMessage => {
        const callId = functionCalls[index]?.id;
        return callId === undefined
          ? { role: 'user', content: [answer] }
          : { role: 'tool', callId, content: [answer] };
      }),
    ];
  }
  return { turns: maxTurns };
}
