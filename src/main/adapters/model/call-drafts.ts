// Function calls while they are being put together, and what the server wants back with them.
import { isJsonObject, listOrEmpty, type Json, type JsonObject } from '../../chain/json.ts';
import type { Echo, FunctionCall } from '../../log/chat.ts';
import { maskKeys } from './mask.ts';
import { amountAt, at, listAt, textAt, tryJson } from './wire.ts';

export interface CallDraft extends FunctionCall {
  index: number;
}

/** Gemini gives parallel calls the same index, and some servers give none. */
function beginsAnother(last: CallDraft, { id, name, arguments: piece }: FunctionCall): boolean {
  if (!name || !last.name) return false;
  if (id && last.id) return id !== last.id;
  return name !== last.name || (piece.startsWith('{') && tryJson(last.arguments) !== undefined);
}

/** Returns the text that the part adds to a call's arguments. */
export function addCallPart(calls: CallDraft[], part: unknown): string {
  const given = at(part, 'function', 'arguments') ?? '';
  const piece = typeof given === 'string' ? given : JSON.stringify(given);
  const next = { id: textAt(part, 'id'), name: textAt(part, 'function', 'name'), arguments: piece };
  const index = amountAt(part, 'index') ?? calls.at(-1)?.index ?? 0;
  const sameIndex = calls.filter((call) => call.index === index);
  let call = sameIndex.find(({ id }) => id && id === next.id) ?? sameIndex.at(-1);
  if (!call || beginsAnother(call, next)) calls.push((call = { index, id: '', name: '', arguments: '' }));
  call.id ||= next.id;
  call.name ||= next.name;
  call.arguments += piece;
  const extra = at(part, 'extra_content');
  if (isJsonObject(extra)) call.echo = { call: { extra_content: extra } };
  return piece;
}

/** OpenRouter streams a block of reasoning in pieces, and its signature is that of the whole block. */
function addDetail(details: Json[], piece: JsonObject): void {
  const last = details.at(-1);
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  const goesOn = piece.type !== 'reasoning.encrypted' && isJsonObject(last) && !last.signature;
  if (!goesOn || last.type !== piece.type || last.index !== piece.index) return void details.push(piece);
  const given = Object.entries(piece).filter(([, value]) => value !== null && value !== '');
  Object.assign(last, Object.fromEntries(given), { [field]: textAt(last, field) + textAt(piece, field) });
}

/** Takes from a chunk's message the fields of a turn that must go back. */
export function keepEcho(turn: JsonObject, message: unknown): void {
  for (const piece of listAt(message, 'reasoning_details').filter(isJsonObject))
    addDetail((turn.reasoning_details = listOrEmpty(turn.reasoning_details)), piece);
  if (at(message, 'reasoning_content') !== undefined) turn.reasoning_content = '';
  const state = textAt(message, 'functions_state_id');
  if (state) turn.functions_state_id = state;
}

export function finishedCalls(
  calls: readonly CallDraft[],
  { turn = {}, items = [] }: Echo,
  keys: readonly string[],
): FunctionCall[] {
  const ofTurn = { ...(Object.keys(turn).length > 0 && { turn }), ...(items.length > 0 && { items }) };
  const finished = calls
    .toSorted((left, right) => left.index - right.index)
    .map(({ index: _index, id, echo: own, ...call }, position) => {
      const echo = { ...own, ...(position === 0 && ofTurn) };
      return { id: id || `call_${position}`, ...call, ...(Object.keys(echo).length > 0 && { echo }) };
    });
  const mask = (_name: string, value: unknown): unknown =>
    typeof value === 'string' ? maskKeys(value, keys) : value;
  return JSON.parse(JSON.stringify(finished, mask)) as FunctionCall[];
}
