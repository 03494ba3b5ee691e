import type { z } from 'zod';
import { chainSchema, commonStepSchema } from '../../chain/chain.ts';
import { formMarks, type Fields, type Form, type Forms } from '../../chain/editing/form.ts';
import type { EverydayKey } from '../../chain/fields.ts';
import type { Json } from '../../chain/json.ts';
import { jsonSchemaOf, type JsonSchema } from '../../engine/chain-schema.ts';
import { metricsSchema, stepGroupsSchema } from '../../engine/loose-schemas.ts';
import { stepTypes } from '../../engine/steps/index.ts';

const roles = ['prose', 'reference', 'tool-name', 'step-number'] as const;

const asSchema = (value: unknown): JsonSchema => (typeof value === 'object' ? { ...value } : {});

function fieldsFrom({ properties = {}, required = [], everyday = [] }: JsonSchema): Fields {
  const marks = new Map(
    (everyday as EverydayKey[]).map((mark, order): [string, Form['everyday']] =>
      typeof mark === 'string' ? [mark, { order }] : [mark.key, { order, when: mark.when }],
    ),
  );
  return Object.fromEntries(
    Object.entries(properties).map(([key, schema]) => [
      key,
      {
        ...formOf(asSchema(schema)),
        ...(required.includes(key) && { required: true }),
        everyday: marks.get(key),
      },
    ]),
  );
}

function formOfUnion(options: JsonSchema[]): Form {
  const [first = {}, second] = options;
  if (!second) return formOf(first);
  // A word may stand in for a number, as "auto" does.
  if (first.const !== undefined) return formOf(second);
  return second.properties ? { kind: 'text-or-group', fields: fieldsFrom(second) } : { kind: 'json' };
}

function variantOf(schema: JsonSchema): [string, Fields] {
  const { type: _type, ...rest } = fieldsFrom(schema);
  return [String(asSchema(schema.properties?.type).const), rest];
}

function formOfType(schema: JsonSchema): Form {
  if (schema.role === 'template') return { kind: 'prose' };
  const role = roles.find((name) => name === schema.role);
  if (role === 'reference' && schema.pattern) return { kind: role, refusesText: true };
  if (role) return { kind: role };
  if (schema.oneOf) return { kind: 'variants', variants: Object.fromEntries(schema.oneOf.map(variantOf)) };
  if (schema.enum) return { kind: 'choice', options: schema.enum.map(String) };
  if (schema.properties) return { kind: 'group', fields: fieldsFrom(schema) };
  switch ([schema.type].flat()[0]) {
    case 'string':
      return { kind: 'text' };
    case 'number':
    case 'integer':
      return { kind: 'number' };
    case 'boolean':
      return { kind: 'boolean' };
    case 'array':
      return { kind: 'list', item: formOf(asSchema(schema.items)) };
    case 'object':
      return { kind: 'dictionary', item: formOf(asSchema(schema.additionalProperties)) };
    default:
      return { kind: 'json' };
  }
}

function formOf(schema: JsonSchema): Form {
  const { anyOf } = schema;
  const mark = formMarks.find((name) => name === schema.role);
  const types = anyOf?.map(({ type }) => type) ?? [schema.type].flat();
  return {
    ...(anyOf ? formOfUnion(anyOf.filter(({ type }) => type !== 'null')) : formOfType(schema)),
    ...(mark && { mark }),
    ...(types.includes('null') && { nullable: true }),
    ...(schema.default !== undefined && { default: schema.default as Json }),
  };
}

const fieldsOf = (schema: z.ZodType): Fields => fieldsFrom(jsonSchemaOf(schema));

export function chainForms(): Forms {
  return {
    chain: { ...fieldsOf(chainSchema), step_groups: formOf(jsonSchemaOf(stepGroupsSchema)) },
    common: { ...fieldsOf(commonStepSchema), metrics: formOf(jsonSchemaOf(metricsSchema)) },
    types: Object.fromEntries(
      Object.entries(stepTypes).map(([name, type]) => [
        name,
        {
          ...type.traits,
          fields: fieldsOf(type.schema),
          blank: { en: type.blank('en'), ru: type.blank('ru') },
        },
      ]),
    ),
  };
}
