export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const listOrEmpty = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

/** An own value of the object. Keys such as `constructor` and `__proto__` are plain data in a chain. */
export function own<Value>(object: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

export function without(object: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** Whether any text, number or other plain value inside passes the test. Far quicker than a replacer or a copy. */
export function someLeaf(value: unknown, test: (leaf: unknown) => boolean): boolean {
  if (typeof value !== 'object' || value === null) return test(value);
  for (const item of Array.isArray(value) ? value : Object.values(value))
    if (someLeaf(item, test)) return true;
  return false;
}

/** NaN or an infinity, which standard JSON cannot hold. */
export const isNonFinite = (value: unknown): boolean => typeof value === 'number' && !Number.isFinite(value);

/** Equality of JSON values. The order of an object's keys does not count, and NaN equals itself. */
export function jsonEqual(left: unknown, right: unknown): boolean {
  if (left === right || Object.is(left, right)) return true;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => jsonEqual(item, right[index]));
  }
  if (!isJsonObject(left) || !isJsonObject(right)) return false;
  const keysOfBoth = new Set([...Object.keys(left), ...Object.keys(right)]);
  return [...keysOfBoth].every((key) => jsonEqual(own(left, key), own(right, key)));
}
