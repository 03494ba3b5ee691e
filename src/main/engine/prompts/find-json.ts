import { parseJson } from '../../chain/json-text.ts';
import type { Json } from '../../chain/json.ts';

export interface FoundJson {
  value: Json;
  /** The part of the reply that it was read from. */
  source: string;
}

function parseStrictly(source: string): FoundJson | undefined {
  try {
    // The first refuses NaN and Infinity; the second, nesting deep enough to overflow the stack.
    JSON.parse(source);
    return { value: parseJson(source), source };
  } catch {
    return undefined;
  }
}

function insideFence(text: string): string {
  const [, fenced, after] = text.split('```', 3);
  return fenced === undefined || after === undefined ? text : fenced.replace(/^json/, '').trim();
}

/** From the first bracket that is closed at all, to the last closing bracket of its kind. */
function bracketedSpan(text: string): string {
  const [first] = [
    { start: text.indexOf('{'), end: text.lastIndexOf('}') },
    { start: text.indexOf('['), end: text.lastIndexOf(']') },
  ]
    .filter(({ start, end }) => start >= 0 && end > start)
    .sort((left, right) => left.start - right.start);
  return first ? text.slice(first.start, first.end + 1) : '';
}

/** The JSON in a model's reply: the whole of it, a fenced block, or a span amid prose. Nothing is mended. */
export function findJson(reply: string): FoundJson | undefined {
  const whole = reply.trim();
  const kept = insideFence(whole);
  return parseStrictly(whole) ?? parseStrictly(kept) ?? parseStrictly(bracketedSpan(kept));
}
