// Schemas for the values of a chain file, as forgiving as CARL is and no more. The JSON Schema and the
// editor's forms derive from them, and read the `role` that some of them carry.
import { z } from 'zod';
import { refusedAs } from './faults.ts';
import { isJsonObject, own, type Json, type JsonObject } from './json.ts';
import type { SettingsCondition } from './step-traits.ts';

const decimal = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

function toNumber(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'string' && decimal.test(value) ? Number(value) : value;
}

function toBoolean(value: unknown): unknown {
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  if (/^(true|t|yes|y|on|1)$/i.test(String(value))) return true;
  return /^(false|f|no|n|off|0)$/i.test(String(value)) ? false : value;
}

/** A number, or text that holds one. Pass the limits: `number(z.number().positive())`. */
export const number = (limits: z.ZodNumber = z.number()): z.ZodType<number> => z.preprocess(toNumber, limits);

export const integer = (least?: number): z.ZodType<number> =>
  number(least === undefined ? z.int() : z.int().min(least));

export const seconds = number(z.number().positive());

export const boolean: z.ZodType<boolean> = z.preprocess(toBoolean, z.boolean());

export const reference = z.string().meta({ role: 'reference' });

/** A reference that reads from the run, and so is neither a word nor quoted text. */
export const runReference = reference.regex(/^\$/, refusedAs('fault-no-dollar')).meta({ role: 'reference' });

export const stepNumber = integer().meta({ role: 'step-number' });

export const toolName = z.string().meta({ role: 'tool-name' });

/** Text that may run to many lines. */
export const prose = z.string().meta({ role: 'prose' });

export const requiredProse = prose.regex(/\S/, refusedAs('fault-empty')).meta({ role: 'prose' });

/** Text of many lines that is filled in, not read. */
export const template = z.string().meta({ role: 'template' });

/** Text in which each character matters: a command, a pattern, an address, a key. */
export const code = z.string().meta({ role: 'code' });

/** A memory key, a namespace or other text that must hold more than spaces. */
export const notBlank = z.string().regex(/\S/, refusedAs('fault-empty'));

/** A name that a program or a template can use for a value. */
export const identifier = z.string().regex(/^[A-Za-z_]\w*$/, refusedAs('fault-not-name'));

export const pythonIdentifier = z
  .string()
  .refine((name) => /^[\p{XIDS}_]\p{XIDC}*$/u.test(name), refusedAs('fault-not-name'));

export const dottedId = z.string().regex(/^[A-Za-z][\w.-]{0,127}$/, refusedAs('fault-not-id'));

/** A key that CARL has and does not act on either. Preflight says so if it is not at its default. */
export const idle = <Value>(schema: z.ZodType<Value>): z.ZodType<Value> => schema.meta({ isIdle: true });

/** A check that no two items of a list are equal or, with `key`, equal there. */
export const distinct = (key?: string): z.core.$ZodCheck<unknown[]> =>
  z.superRefine((items: unknown[], context) => {
    const values = items.map((item) => (key && isJsonObject(item) ? item[key] : item));
    for (const [index, value] of values.entries()) {
      if (values.indexOf(value) === index) continue;
      const fault = refusedAs('fault-repeated', { value: String(value) });
      context.addIssue({ code: 'custom', path: key ? [index, key] : [index], ...fault });
    }
  });

export const anyJson = z.unknown() as z.ZodType<Json>;

/** An object with any keys. zod would drop a key called `__proto__`, which is plain data here. */
export function dictionary<Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  const renamed = (object: object, rename: (key: string) => string): Record<string, Value> =>
    Object.fromEntries(Object.entries(object).map(([key, item]) => [rename(key), item as Value]));
  return z
    .preprocess(
      (input) => (isJsonObject(input) ? renamed(input, (key) => key.replace(/^_*__proto__$/, '_$&')) : input),
      z.record(z.string(), value),
    )
    .overwrite((output) =>
      isJsonObject(output) ? renamed(output, (key) => key.replace(/^_(_*__proto__)$/, '$1')) : output,
    );
}

export const anyObject: z.ZodType<JsonObject> = dictionary(anyJson);

export const jsonSchema: z.ZodType<JsonObject> = anyObject.meta({ role: 'json-schema' });

/** A key that a form shows at once: always, or while other keys have certain values. */
export type EverydayKey<Key extends string = string> = Key | { key: Key; when: SettingsCondition<Key> };

/**
 * An object with known keys. Unknown ones are ignored, and null counts as absent unless the key's schema takes null.
 * A form shows the `everyday` keys first, in that order, and folds the others away.
 */
export function fields<Shape extends Record<string, z.ZodType>>(
  shape: Shape,
  everyday?: EverydayKey<keyof Shape & string>[],
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const takesNull = new Map<string, boolean>();
  const isAbsent = ([key, value]: [string, Json]): boolean => {
    if (value !== null) return false;
    if (!takesNull.has(key))
      takesNull.set(key, Object.hasOwn(shape, key) && z.safeParse(shape[key] ?? z.never(), null).success);
    return !takesNull.get(key);
  };
  return z.preprocess(
    (input) =>
      isJsonObject(input) && Object.values(input).includes(null)
        ? Object.fromEntries(Object.entries(input).filter((entry) => !isAbsent(entry)))
        : input,
    everyday ? z.object(shape).meta({ everyday }) : z.object(shape),
  );
}

/** Reads each older key where its proper one is absent. */
export function withOlderKeys<Value>(
  properKeys: Record<string, string>,
  schema: z.ZodType<Value>,
): z.ZodType<Value> {
  function renamed(input: unknown): unknown {
    if (!isJsonObject(input)) return input;
    const entries = Object.entries(properKeys).flatMap(([older, proper]) => {
      const value = own(input, proper) ?? own(input, older);
      return value === undefined ? [] : [[proper, value] as const];
    });
    return { ...input, ...Object.fromEntries(entries) };
  }
  return z.preprocess(renamed, schema).meta({ olderKeys: Object.keys(properKeys) });
}

/** A key that may be left out or null. Either way it reads as null. */
export const optional = <Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> =>
  schema.nullable().default(null);

/** The keys, at any depth of groups, whose values have this role. */
export function keysWithRole(schema: z.ZodType, role: string, key = ''): string[] {
  if (schema.meta()?.role === role) return [key];
  if (schema instanceof z.ZodObject)
    return Object.entries<z.ZodType>(schema.shape).flatMap(([name, inner]) =>
      keysWithRole(inner, role, name),
    );
  const { innerType, out: inner = innerType } = schema.def as { innerType?: z.ZodType; out?: z.ZodType };
  return inner ? keysWithRole(inner, role, key) : [];
}
