// The values of an expression. A `bigint` is Python's int, and a `number` is always its float.
import { isJsonObject, type Json } from '../../../chain/json.ts';
import { PythonError } from '../errors.ts';
import { floatText, isWhole, pythonRepr } from '../text.ts';

export interface Collection {
  kind: 'list' | 'tuple' | 'set' | 'dict_keys' | 'dict_values' | 'dict_items';
  items: readonly Value[];
}

export interface Dict {
  kind: 'dict';
  /** By the `hashOf` each key. */
  entries: ReadonlyMap<string, readonly [key: Value, value: Value]>;
}

export interface Callable {
  kind: 'function';
  name: string;
  call: (args: readonly Value[]) => Value;
}

export type Value = null | boolean | bigint | number | string | Collection | Dict | Callable;

export function typeName(value: Value): string {
  if (value === null) return 'None';
  if (typeof value === 'object') return value.kind;
  return { boolean: 'bool', bigint: 'int', number: 'float' }[typeof value as string] ?? 'str';
}

export const isCollection = (value: Value): value is Collection =>
  typeof value === 'object' && value !== null && 'items' in value;

export const isDict = (value: Value): value is Dict => typeName(value) === 'dict';

export const isSequence = (value: Value): value is Collection & { kind: 'list' | 'tuple' } =>
  isCollection(value) && (value.kind === 'list' || value.kind === 'tuple');

export const isSetLike = (value: Value): value is Collection & { kind: 'set' | 'dict_keys' | 'dict_items' } =>
  isCollection(value) && ['set', 'dict_keys', 'dict_items'].includes(value.kind);

export const wrongType = (what: string, ...values: Value[]): PythonError =>
  new PythonError(`${what} does not take ${values.map(typeName).join(' and ')}`);

export const list = (items: readonly Value[]): Collection => ({ kind: 'list', items });

export const tuple = (items: readonly Value[]): Collection => ({ kind: 'tuple', items });

/** Equal values, such as `1`, `1.0` and `True`, have one hash, and unequal ones differ. */
export function hashOf(value: Value): string {
  const number = asNumber(value);
  if (typeof number === 'number' && !Number.isInteger(number)) return `f${number}`;
  if (number !== undefined) return `i${BigInt(number).toString(16)}`;
  if (typeof value === 'string') return `s${value.length}:${value}`;
  if (isCollection(value) && value.kind === 'tuple') return `(${value.items.map(hashOf).join()})`;
  if (isCollection(value) || isDict(value)) throw wrongType('A key or a member of a set', value);
  return repr(value);
}

export function dict(pairs: Iterable<readonly [Value, Value]>): Dict {
  const entries = new Map<string, readonly [Value, Value]>();
  for (const [key, value] of pairs) {
    const hash = hashOf(key);
    entries.set(hash, [entries.get(hash)?.[0] ?? key, value]);
  }
  return { kind: 'dict', entries };
}

export const set = (items: readonly Value[]): Collection => ({
  kind: 'set',
  items: itemsOf(dict(items.map((item) => [item, null]))),
});

export const valueAt = ({ entries }: Dict, key: Value): Value | undefined => entries.get(hashOf(key))?.[1];

export function fromJson(json: Json): Value {
  if (Array.isArray(json)) return list(json.map(fromJson));
  if (isJsonObject(json)) return dict(Object.entries(json).map(([key, item]) => [key, fromJson(item)]));
  return typeof json === 'number' && isWhole(json) ? BigInt(json) : json;
}

/** Undefined for what is no number. True and false are 1 and 0. */
export function asNumber(value: Value): bigint | number | undefined {
  if (typeof value === 'boolean') return BigInt(value);
  return typeof value === 'bigint' || typeof value === 'number' ? value : undefined;
}

export function asInt(value: Value): bigint {
  const number = asNumber(value);
  if (typeof number !== 'bigint') throw wrongType('A position or a count', value);
  return number;
}

export function asFloat(value: Value): number {
  const number = asNumber(value);
  if (number === undefined) throw wrongType('Arithmetic', value);
  if (typeof number === 'bigint' && !Number.isFinite(Number(number)))
    throw new PythonError('The number is too large for a float');
  return Number(number);
}

export function asText(value: Value): string {
  if (typeof value !== 'string') throw wrongType('An operation on text', value);
  return value;
}

/** What a loop over the value yields. */
export function itemsOf(value: Value): readonly Value[] {
  if (typeof value === 'string') return Array.from(value);
  if (isCollection(value)) return value.items;
  if (isDict(value)) return Array.from(value.entries.values(), ([key]) => key);
  throw wrongType('A loop or len()', value);
}

export function truthy(value: Value): boolean {
  if (isCollection(value)) return value.items.length > 0;
  if (isDict(value)) return value.entries.size > 0;
  return Boolean(value) || Number.isNaN(value);
}

function collectionRepr({ kind, items }: Collection): string {
  const body = items.map(repr).join(', ');
  if (kind === 'list') return `[${body}]`;
  if (kind === 'tuple') return `(${body}${items.length === 1 ? ',' : ''})`;
  if (kind === 'set') return items.length > 0 ? `{${body}}` : 'set()';
  return `${kind}([${body}])`;
}

export function repr(value: Value): string {
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number') return floatText(value);
  if (typeof value !== 'object' || value === null) return pythonRepr(value);
  if (value.kind === 'function') return `<built-in function ${value.name}>`;
  if (value.kind !== 'dict') return collectionRepr(value);
  return `{${Array.from(value.entries.values(), (pair) => pair.map(repr).join(': ')).join(', ')}}`;
}

export const str = (value: Value): string => (typeof value === 'string' ? value : repr(value));

/** A function that takes from `least` to `most` arguments. Those that are left out are undefined in `body`. */
export function callable(
  name: string,
  [least, most]: readonly [number, number],
  body: (...args: Value[]) => Value,
): Callable {
  const call = (args: readonly Value[]): Value => {
    if (args.length < least || args.length > most)
      throw new PythonError(`${name}() does not take ${args.length} arguments`);
    return body(...args);
  };
  return { kind: 'function', name, call };
}
