// The chain format as JSON Schema, from the very schemas that validate a chain.
import { z } from 'zod';
import { CARE_METADATA_NAMESPACE, careSchema } from '../chain/care.ts';
import { chainSchema, commonStepSchema, defaultStepType, maxSteps } from '../chain/chain.ts';
import { nestingKeys, nestingKinds } from '../chain/nesting.ts';
import { stepTypes } from './steps/index.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** What a schema accepts, with its defaults and roles. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...converted } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      // zod leaves out the default of a value that is converted first, such as a number that may come as text.
      if (zodSchema instanceof z.ZodDefault) jsonSchema.default = zodSchema.def.defaultValue;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      delete jsonSchema.propertyNames;
    },
  });
  return converted;
}

const isSchema = (value: unknown): value is JsonSchema => typeof value === 'object' && value !== null;

function orNull(schema: JsonSchema): JsonSchema {
  if (typeof schema.type !== 'string') {
    const takesNull = !schema.anyOf || schema.anyOf.some(({ type }) => type === 'null');
    return takesNull ? schema : { ...schema, anyOf: [...(schema.anyOf ?? []), { type: 'null' }] };
  }
  return { ...schema, type: [schema.type, 'null'], ...(schema.enum && { enum: [...schema.enum, null] }) };
}

/** Null in an optional key counts as absent. The marks go, because a strict validator refuses a keyword that it does not know. */
function forFiles({
  role: _role,
  everyday: _everyday,
  takesLines: _takesLines,
  isIdle: _isIdle,
  olderKeys: _olderKeys,
  ...schema
}: JsonSchema): JsonSchema {
  const { properties, required = [], items, additionalProperties, anyOf, oneOf } = schema;
  const property = ([key, value]: [string, JsonSchema | boolean]): [string, JsonSchema | boolean] => {
    if (!isSchema(value)) return [key, value];
    const proper = required.includes(key) ? forFiles(value) : orNull(forFiles(value));
    return [key, value.takesLines ? { anyOf: [proper, { type: 'array' }] } : proper];
  };
  return {
    ...schema,
    ...(properties && { properties: Object.fromEntries(Object.entries(properties).map(property)) }),
    ...(isSchema(items) && { items: forFiles(items) }),
    ...(isSchema(additionalProperties) && { additionalProperties: forFiles(additionalProperties) }),
    ...(anyOf && { anyOf: anyOf.map(forFiles) }),
    ...(oneOf && { oneOf: oneOf.map(forFiles) }),
  };
}

const published = (schema: z.ZodType): JsonSchema => forFiles(jsonSchemaOf(schema));
const link = (name: string): JsonSchema => ({ $ref: `#/$defs/${name}` });
const linkOrNull = (name: string): JsonSchema => ({ anyOf: [link(name), { type: 'null' }] });

const nestedSchemas = {
  chain: linkOrNull('chain'),
  'named-chains': { type: ['object', 'null'], additionalProperties: link('chain') },
  step: linkOrNull('step'),
};

function stepSchema(): JsonSchema {
  const common = published(commonStepSchema);
  const names = Object.keys(stepTypes);
  return {
    ...common,
    properties: {
      ...common.properties,
      // The list is for completion. A step of another type is valid, and kept.
      step_type: { default: defaultStepType, anyOf: [{ enum: names }, { type: ['string', 'null'] }] },
      ...Object.fromEntries(nestingKeys.map((key) => [key, nestedSchemas[nestingKinds[key]]])),
    },
    allOf: names.map((name) => ({
      if:
        name === defaultStepType
          ? { properties: { step_type: { enum: [name, null] } } }
          : { properties: { step_type: { const: name } }, required: ['step_type'] },
      // oxlint-disable-next-line unicorn/no-thenable -- the keyword is JSON Schema's
      then: link(name),
    })),
  };
}

/** For people who write chains in their own editor. It describes the proper spellings and types, which CARL needs too. */
export function chainJsonSchema(): JsonSchema {
  const chain = published(chainSchema);
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: 'CARL reasoning chain',
    ...link('chain'),
    $defs: {
      chain: {
        ...chain,
        properties: {
          ...chain.properties,
          metadata: {
            type: ['object', 'null'],
            properties: { [CARE_METADATA_NAMESPACE]: orNull(published(careSchema)) },
          },
          steps: { type: 'array', minItems: 1, maxItems: maxSteps, items: link('step') },
        },
        required: ['steps'],
      },
      step: stepSchema(),
      ...Object.fromEntries(Object.entries(stepTypes).map(([name, { schema }]) => [name, published(schema)])),
    },
  };
}
