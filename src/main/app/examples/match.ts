// Holds an answer against the expected one, by the rules that need no model.
import { isJsonObject, own } from '../../chain/json.ts';
import type { MatchWay } from '../../chain/match-ways.ts';
import type { PatternPort } from '../../engine/ports/patterns.ts';
import { translatePattern } from '../../engine/python/pattern.ts';
import { causeOf, RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { readDate } from '../../reading/dates.ts';
import { readNumber, type NumberValue } from '../../reading/numbers.ts';
import { fieldsOf, type Fields, type FieldValue } from '../../text/fields.ts';
import { foldText } from '../../text/fold.ts';
import { booleanIn, listIn } from '../preflight/named-inputs.ts';

/** Past this, no two good answers are worded alike. */
const longestExactText = 120;
const longestValueShown = 200;

export function usualMatch(expected: string): MatchWay {
  if (fieldsOf(expected)?.length) return 'fields';
  return expected.length > longestExactText ? 'judge' : 'equals';
}

/** Throws unless an answer could both pass and fail. */
export function refuseUnusable(expected: string, match: MatchWay): void {
  if (!expected) throw new RepriseError('example-expects-nothing');
  if (match === 'fields' && !fieldsOf(expected)?.length) throw new RepriseError('example-not-fields');
  if (match !== 'regex') return;
  try {
    translatePattern(expected);
  } catch (error) {
    throw new RepriseError('example-pattern-invalid', causeOf(error));
  }
}

const plain = (text: string): string => foldText(text).replace(/\s+/g, ' ').trim();

export const isSameText = (left: string, right: string): boolean => plain(left) === plain(right);

const currencies = [/\$|USD/, /€|EUR/, /£|GBP/, /₽|RUB|руб/];
const unitOf = ({ percent, currency = '' }: NumberValue): string =>
  percent ? '%' : (currencies.find((spellings) => spellings.test(currency))?.source ?? currency);

function numberOf(value: number | string): { value: number; unit: string } | undefined {
  if (typeof value === 'number') return { value, unit: '' };
  const read = readNumber(value);
  return read && { value: read.value, unit: unitOf(read) };
}

/** A bare number agrees with one in any unit, but dollars do not agree with euros. */
function isSameScalar(expected: number | string, found: number | string): boolean {
  const [left, right] = [numberOf(expected), numberOf(found)];
  if (left && right)
    return left.value === right.value && (!left.unit || !right.unit || left.unit === right.unit);
  const canonical = (value: number | string): string => readDate(String(value)) ?? plain(String(value));
  return canonical(expected) === canonical(found);
}

function hasSameItems(expected: readonly FieldValue[], found: readonly FieldValue[]): boolean {
  const left = [...found];
  const takeEqual = (item: FieldValue): boolean => {
    const index = left.findIndex((other) => isSameValue(item, other));
    return index >= 0 && left.splice(index, 1).length > 0;
  };
  return expected.length === found.length && expected.every(takeEqual);
}

const asBoolean = (value: FieldValue): unknown =>
  typeof value === 'string' ? booleanIn(value.trim()) : value;

/** What is expected may have been typed into a table, where all is text. */
function isSameValue(expected: FieldValue, found: FieldValue): boolean {
  if (expected === null || found === null) return (expected ?? '') === (found ?? '');
  if (Array.isArray(found)) {
    const items = typeof expected === 'string' ? listIn(expected) : expected;
    return Array.isArray(items) && hasSameItems(items, found);
  }
  if (isJsonObject(expected) && isJsonObject(found))
    return Object.entries(expected).every(([key, inner]) => isSameValue(inner, own(found, key) ?? null));
  if (typeof expected === 'object' || typeof found === 'object') return false;
  if (typeof expected === 'boolean' || typeof found === 'boolean')
    return asBoolean(expected) === asBoolean(found);
  return isSameScalar(expected, found);
}

/** The answer's value, which is an object again if the answer has fields inside that name. */
function valueAt(fields: Fields, name: string): FieldValue | undefined {
  const inner = fields.filter(([other]) => other.startsWith(`${name}.`));
  return inner.length > 0 ? Object.fromEntries(inner) : fields.find(([other]) => other === name)?.[1];
}

export interface FieldDifference {
  name: string;
  expected: FieldValue;
  found: FieldValue | undefined;
}

/** Undefined unless the answer is a JSON object. Fields that nothing is expected of are not looked at. */
export function fieldDifferences(expected: string, answer: string): FieldDifference[] | undefined {
  const fields = fieldsOf(answer);
  if (!fields) return undefined;
  return (fieldsOf(expected) ?? [])
    .map(([name, value]) => ({ name, expected: value, found: valueAt(fields, name) }))
    .filter((field) => !isSameValue(field.expected, field.found ?? null));
}

/** What to expect, for this answer to pass. Only the fields that were looked at are kept. Null if nothing would do. */
export function expectationMetBy(
  { match, expected }: { match: MatchWay; expected: string },
  answer: string,
): string | null {
  if (match === 'equals' || match === 'judge') return answer;
  const fields = match === 'fields' && fieldsOf(answer);
  if (!fields) return null;
  const entries = (fieldsOf(expected) ?? []).flatMap(([name]): Fields => {
    const held = fields.filter(([other]) => other === name || other.startsWith(`${name}.`));
    return held.length > 0 ? held : [[name, null]];
  });
  return JSON.stringify(Object.fromEntries(entries), null, 2);
}

function reasonFor({ name, expected, found }: FieldDifference): Message {
  const shown = (value: FieldValue): string =>
    JSON.stringify(value).slice(0, longestValueShown).toWellFormed();
  if (found === undefined) return message('verdict-field-missing', { name });
  return message('verdict-field-differs', { name, expected: shown(expected), found: shown(found) });
}

/** Empty if the answer passes. */
export async function faultsByRule(
  { match, expected }: { match: Exclude<MatchWay, 'judge'>; expected: string },
  answer: string,
  { patterns, signal }: { patterns: PatternPort; signal: AbortSignal },
): Promise<Message[]> {
  switch (match) {
    case 'equals':
      return isSameText(expected, answer) ? [] : [message('verdict-differs')];
    case 'contains':
      return plain(answer).includes(plain(expected)) ? [] : [message('verdict-lacks-text')];
    case 'regex': {
      const [isFound] = await patterns.test(translatePattern(expected), [answer.trim()], signal);
      return isFound ? [] : [message('verdict-no-match')];
    }
    case 'fields':
      return fieldDifferences(expected, answer)?.map(reasonFor) ?? [message('verdict-no-fields')];
  }
}
