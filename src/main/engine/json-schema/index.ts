import type { ErrorObject, Options, ValidateFunction } from 'ajv';
import type Ajv from 'ajv/dist/core.js';
import { isJsonObject, type Json, type JsonObject } from '../../chain/json.ts';
import { messageOf } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { PatternPort } from '../ports/patterns.ts';
import { deferPatterns, type DeferredPatterns } from './deferred-patterns.ts';
import { dialectOf, withoutForeignKeywords, type SchemaDialect } from './dialects.ts';
import { formats } from './formats.ts';

/** What is wrong with a value. Empty if it fits. */
export type Validator = (value: Json, patterns: PatternPort, signal: AbortSignal) => Promise<Message[]>;

export type SchemaReading = { validate: Validator; fault?: never } | { validate?: never; fault: string };

const lenient: Options = { strict: false, logger: false, ownProperties: true };
const referenceKeywords = ['$ref', '$dynamicRef', '$recursiveRef'];
const mismatchesShown = 10;

function findOutsideReference(value: Json): string | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    const isReference = isJsonObject(value) && referenceKeywords.includes(key) && typeof inner === 'string';
    const found = isReference && !inner.startsWith('#') ? inner : findOutsideReference(inner);
    if (found !== undefined) return found;
  }
  return undefined;
}

function describe({ instancePath, message: rule, params }: ErrorObject): string {
  const { additionalProperty, unevaluatedProperty, allowedValues, allowedValue } = params;
  const detail: unknown = additionalProperty ?? unevaluatedProperty ?? allowedValues ?? allowedValue;
  const problem = `${instancePath || 'the value'} ${rule}`;
  return detail === undefined ? problem : `${problem}: ${JSON.stringify(detail)}`;
}

/** By the parameter in which the validator says what it wanted. */
const mismatchCodes = [
  ['type', 'mismatch-type'],
  ['allowedValues', 'mismatch-choice'],
  ['allowedValue', 'mismatch-choice'],
  ['missingProperty', 'mismatch-missing'],
  ['additionalProperty', 'mismatch-extra'],
  ['unevaluatedProperty', 'mismatch-extra'],
] as const;

function mismatchOf(error: ErrorObject): Message {
  const { instancePath, keyword, params } = error;
  const said = { path: `$${instancePath.replaceAll('/', '.')}`, words: describe(error) };
  const known = mismatchCodes.find(([name]) => name in params);
  if (known) return message(known[1], { ...said, wanted: JSON.stringify(params[known[0]]) });
  const bound: unknown = params.limit ?? params.pattern ?? params.format ?? params.multipleOf;
  return message('mismatch-rule', { ...said, wanted: `${keyword} ${JSON.stringify(bound) ?? ''}`.trim() });
}

/** Compiling a meta-schema is the slow part, so each is compiled once. */
const metaCheckers = new Map<SchemaDialect, Promise<Ajv>>();

async function findMetaFault(schema: JsonObject, dialect: SchemaDialect): Promise<string | undefined> {
  const loading = metaCheckers.get(dialect) ?? dialect.create({ ...lenient, validateFormats: false });
  metaCheckers.set(dialect, loading);
  const checker = await loading;
  const [error] = checker.validate(dialect.id, schema) ? [] : (checker.errors ?? []);
  return error && describe(error);
}

function validatorOf(fits: ValidateFunction, deferred: DeferredPatterns): Validator {
  return async (value, patterns, signal) => {
    do fits(value);
    while (await deferred.settle(patterns, signal));
    const distinct = new Map(fits.errors?.map((error) => [describe(error), error]));
    return [...distinct.values()].slice(0, mismatchesShown).map(mismatchOf);
  };
}

/** A validator for the schema, or why there can be none. Nothing is fetched, coerced or filled in. */
export async function readSchema(schema: JsonObject): Promise<SchemaReading> {
  const dialect = dialectOf(schema);
  if (!dialect) return { fault: `$schema names an unknown dialect, ${JSON.stringify(schema.$schema)}` };
  const outside = findOutsideReference(schema);
  if (outside !== undefined)
    return { fault: `the reference ${JSON.stringify(outside)} does not start with #` };
  const fault = await findMetaFault(schema, dialect);
  if (fault) return { fault };

  const deferred = deferPatterns();
  const compiler = await dialect.create({
    ...lenient,
    formats,
    allErrors: true,
    meta: false,
    validateSchema: false,
    ignoreKeywordsWithRef: dialect.refStandsAlone,
    code: { regExp: deferred.engine },
  });
  try {
    return { validate: validatorOf(compiler.compile(withoutForeignKeywords(schema, dialect)), deferred) };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}
