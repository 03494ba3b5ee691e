// `value[key]`, `value[start:stop:step]` and `value.name`.
import { own } from '../../../chain/json.ts';
import { LeftOut, PythonError } from '../errors.ts';
import { equal } from './comparison.ts';
import { textMethods, type Method } from './text-methods.ts';
import {
  asInt,
  callable,
  isDict,
  isSequence,
  itemsOf,
  repr,
  tuple,
  typeName,
  valueAt,
  wrongType,
  type Collection,
  type Dict,
  type Value,
} from './values.ts';

function positioned(target: Value): readonly Value[] {
  if (typeof target !== 'string' && !isSequence(target)) throw wrongType('[…]', target);
  return itemsOf(target);
}

export function itemAt(target: Value, key: Value): Value {
  const found = isDict(target) ? valueAt(target, key) : positioned(target).at(Number(asInt(key)));
  if (found === undefined) throw new PythonError(`There is nothing at [${repr(key)}]`);
  return found;
}

export function sliceOf(target: Value, bounds: readonly Value[]): Value {
  const items = positioned(target);
  const [start, stop, step = 1] = bounds.map((bound) => (bound === null ? undefined : Number(asInt(bound))));
  if (step === 0) throw new PythonError('The step of a slice cannot be zero');
  const [lowest, highest] = step > 0 ? [0, items.length] : [-1, items.length - 1];
  const place = (bound: number): number =>
    Math.min(highest, Math.max(lowest, bound < 0 ? bound + items.length : bound));
  const end = place(stop ?? step * Infinity);
  const picked: Value[] = [];
  for (let index = place(start ?? -step * Infinity); step > 0 ? index < end : index > end; index += step)
    picked.push(items[index] ?? null);
  return isSequence(target) ? { ...target, items: picked } : (picked as string[]).join('');
}

function indexIn({ items }: Collection, sought: Value, ...bounds: Value[]): bigint {
  const [start, stop] = bounds.map((bound) => Number(asInt(bound)));
  const positions = [...items.keys()].slice(start, stop);
  const found = positions.find((position) => equal(items[position] ?? null, sought));
  if (found === undefined) throw new PythonError('index() found nothing');
  return BigInt(found);
}

const sequenceMethods: Record<string, Method<Collection>> = {
  count: [[1, 1], ({ items }, sought) => BigInt(items.filter((item) => equal(item, sought)).length)],
  index: [[1, 3], indexIn],
};

function get(self: Dict, key: Value, fallback: Value = null): Value {
  const found = valueAt(self, key);
  return found === undefined ? fallback : found;
}

const dictMethods: Record<string, Method<Dict>> = {
  get: [[1, 2], get],
  keys: [[0, 0], (self) => ({ kind: 'dict_keys', items: itemsOf(self) })],
  values: [
    [0, 0],
    ({ entries }) => ({ kind: 'dict_values', items: Array.from(entries.values(), (pair) => pair[1]) }),
  ],
  items: [[0, 0], ({ entries }) => ({ kind: 'dict_items', items: Array.from(entries.values(), tuple) })],
};

const intMethods = 'as_integer_ratio bit_count bit_length conjugate from_bytes is_integer to_bytes';

/** Python's other methods, by type. */
const leftOutMethods = new Map(
  Object.entries({
    str: `center encode expandtabs isascii isdecimal isidentifier isprintable istitle ljust maketrans partition
      removeprefix removesuffix rfind rindex rjust rpartition rsplit swapcase translate zfill`,
    list: 'append clear copy extend insert pop remove reverse sort',
    dict: 'clear copy fromkeys pop popitem setdefault update',
    set: `add clear copy difference difference_update discard intersection intersection_update isdisjoint issubset
      issuperset pop remove symmetric_difference symmetric_difference_update union update`,
    dict_keys: 'isdisjoint',
    dict_items: 'isdisjoint',
    int: intMethods,
    bool: intMethods,
    float: 'as_integer_ratio conjugate fromhex hex is_integer',
  }).map(([type, names]) => [type, names.split(/\s+/)]),
);

/** CARL refuses these even where they are an object's keys. */
export const isForbidden = (name: string): boolean => /^(_|func_|(format|format_map|mro)$)/.test(name);

/** Whether Reprise has a method of that name, on any type. */
export const isMethod = (name: string): boolean =>
  [textMethods, sequenceMethods, dictMethods].some((methods) => Object.hasOwn(methods, name));

export const isLeftOutMethod = (name: string): boolean =>
  leftOutMethods.values().some((names) => names.includes(name));

function bound<Self>(methods: Record<string, Method<Self>>, self: Self, name: string): Value | undefined {
  const method = own(methods, name);
  return method && callable(name, method[0], (...args) => method[1](self, ...args));
}

function methodOf(target: Value, name: string): Value | undefined {
  if (leftOutMethods.get(typeName(target))?.includes(name)) {
    return callable(name, [0, Infinity], () => {
      throw new LeftOut(`.${name}()`);
    });
  }
  if (typeof target === 'string') return bound(textMethods, target, name);
  if (isDict(target)) return bound(dictMethods, target, name);
  return isSequence(target) ? bound(sequenceMethods, target, name) : undefined;
}

/** A method, or failing that an object's key. */
export function attributeOf(target: Value, name: string): Value {
  if (isForbidden(name)) throw new PythonError(`.${name} is not allowed`);
  if (
    /^(int|bool|float) (real|imag)$|^(int|bool) (numerator|denominator)$/.test(`${typeName(target)} ${name}`)
  )
    throw new LeftOut(`.${name}`);
  const found = methodOf(target, name) ?? (isDict(target) ? valueAt(target, name) : undefined);
  if (found === undefined) throw new PythonError(`${typeName(target)} has no .${name}`);
  return found;
}
