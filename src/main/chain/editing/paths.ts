import { listOrEmpty, isJsonObject, own, without, type Json, type JsonObject } from '../json.ts';

/** The way to a value in a document: keys of objects and positions in lists. */
export type Path = readonly (string | number)[];

function child(value: Json | undefined, part: string | number): Json | undefined {
  if (Array.isArray(value)) return typeof part === 'number' ? value[part] : undefined;
  return isJsonObject(value) ? own(value, String(part)) : undefined;
}

export const valueAt = (root: Json | undefined, path: Path): Json | undefined => path.reduce(child, root);

export const isWithin = (path: Path, outer: Path): boolean =>
  outer.every((part, index) => part === path[index]);

function replaced(root: Json | undefined, [part, ...rest]: Path, value: Json | undefined): Json | undefined {
  if (part === undefined) return value;
  const before = child(root, part);
  const after = replaced(before, rest, value);
  if (Object.is(before, after)) return root;
  if (typeof part === 'number')
    return listOrEmpty(root).toSpliced(part, 1, ...(after === undefined ? [] : [after]));
  const object = isJsonObject(root) ? root : {};
  return after === undefined ? without(object, [part]) : { ...object, [part]: after };
}

/** A copy with one value set, or removed if it is undefined. All the rest is shared, and keys keep their order. */
export function withValue(root: JsonObject, path: Path, value: Json | undefined): JsonObject {
  const result = replaced(root, path, value);
  return isJsonObject(result) ? result : {};
}

export function withKeyRenamed(object: JsonObject, from: string, to: string): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key === from ? to : key, value]));
}
