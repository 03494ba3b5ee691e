import { parseJson } from '../../chain/json-text.ts';
import { jsonEqual, type Json } from '../../chain/json.ts';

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

const stringOrBracket = /"(?:[^"\\\n]|\\.)*"|[[\]{}]/g;
const startOfJson = /\{\s*"|\[(\r?\n\s*)?["{[]/y;
/** Each bracket that is never closed costs a pass over the rest of the reply. */
const mostUnclosed = 20;

/** The index after the bracket that closes the one at `start`. */
function endOfBrackets(text: string, start: number): number | undefined {
  let depth = 0;
  stringOrBracket.lastIndex = start;
  for (const { 0: token, index } of text.matchAll(stringOrBracket)) {
    if (token === '{' || token === '[') depth++;
    else if (token.length === 1 && --depth === 0) return index + 1;
  }
  return undefined;
}

/** The outermost bracketed spans. A part of a value that is broken or cut off is never taken for a whole one. */
function* spansIn(text: string): Generator<{ source: string; isFenced: boolean }> {
  const opening = /(```\w*\s*)?[[{]/g;
  for (let found, unclosed = 0; unclosed < mostUnclosed && (found = opening.exec(text));) {
    const start = opening.lastIndex - 1;
    const end = endOfBrackets(text, start);
    if (end !== undefined) {
      opening.lastIndex = end;
      yield { source: text.slice(start, end), isFenced: found[1] !== undefined };
      continue;
    }
    startOfJson.lastIndex = start;
    if (startOfJson.test(text)) return;
    unclosed++;
  }
}

/** A footnote, or the box of a list of tasks. */
const mark = /^\[[\d\s]*\]$/;

/** A text or a number, which has no brackets to be found by. */
function fencedScalar(text: string): FoundJson | undefined {
  const [, first = '', ...rest] = text.split('```');
  const [found] = [first, [first, ...rest.slice(0, -1)].join('```')].flatMap(
    (inside) => parseStrictly(inside.replace(/^json/i, '').trim()) ?? [],
  );
  return rest.length > 0 && !/^[[{]/.test(found?.source ?? '') ? found : undefined;
}

/** The JSON values in a reply, in groups of equal standing, the likeliest first. Nothing is mended. */
export function jsonCandidates(reply: string): FoundJson[][] {
  const whole = parseStrictly(reply.trim());
  if (whole) return [[whole]];
  const spans = [...spansIn(reply)];
  const hasList = spans.some(({ source }) => source.startsWith('[') && !mark.test(source));
  const valuesOf = (some: typeof spans): FoundJson[] =>
    some.flatMap(({ source }) => parseStrictly(source) ?? []);
  const scalar = fencedScalar(reply);
  const fenced = [...(scalar ? [scalar] : []), ...valuesOf(spans.filter(({ isFenced }) => isFenced))];
  const inProse = spans.filter(({ isFenced }) => !isFenced);
  return [
    ...fenced.map((found) => [found]),
    valuesOf(inProse.filter(({ source }) => !mark.test(source))),
    hasList ? [] : valuesOf(inProse.filter(({ source }) => mark.test(source))),
  ].filter((group) => group.length > 0);
}

/** Undefined unless the values are all the same: of two that could be meant, neither is taken. */
export function theOnly([first, ...others]: readonly FoundJson[]): FoundJson | undefined {
  return others.every(({ value }) => jsonEqual(value, first?.value)) ? first : undefined;
}

/** The JSON in a model's reply, where there is no schema to choose by. */
export const findJson = (reply: string): FoundJson | undefined => theOnly(jsonCandidates(reply)[0] ?? []);
