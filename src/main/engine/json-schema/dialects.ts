import type { Options } from 'ajv';
import type Ajv from 'ajv/dist/core.js';
import { isJsonObject, type Json, type JsonObject } from '../../chain/json.ts';

export interface SchemaDialect {
  /** The address of its meta-schema. */
  id: string;
  /** Keywords that ajv would act on, although they are unknown to this dialect. */
  foreign: string[];
  /** Before 2019, `$ref` hid the keywords beside it. */
  refStandsAlone: boolean;
  /** Loads ajv, which takes too long to do at start-up. */
  create(options: Options): Promise<Ajv>;
}

const ajvOwn = ['nullable', '$async'];
const conditionals = ['if', 'then', 'else'];

const newest: SchemaDialect = {
  id: 'https://json-schema.org/draft/2020-12/schema',
  foreign: [...ajvOwn, 'id', 'dependencies', '$recursiveRef', '$recursiveAnchor'],
  refStandsAlone: false,
  create: async (options) => new (await import('ajv/dist/2020.js')).Ajv2020(options),
};

const dialects: SchemaDialect[] = [
  newest,
  {
    id: 'https://json-schema.org/draft/2019-09/schema',
    foreign: [...ajvOwn, 'id', 'dependencies', '$dynamicRef', '$dynamicAnchor'],
    refStandsAlone: false,
    create: async (options) => new (await import('ajv/dist/2019.js')).Ajv2019(options),
  },
  {
    id: 'http://json-schema.org/draft-07/schema',
    foreign: [...ajvOwn, 'id'],
    refStandsAlone: true,
    create: async (options) => new (await import('ajv')).Ajv(options),
  },
  {
    id: 'http://json-schema.org/draft-06/schema',
    foreign: [...ajvOwn, 'id', ...conditionals],
    refStandsAlone: true,
    async create(options) {
      const { Ajv: Draft7 } = await import('ajv');
      const meta = await import('ajv/dist/refs/json-schema-draft-06.json', { with: { type: 'json' } });
      return new Draft7(options).addMetaSchema(meta.default, undefined, false);
    },
  },
  {
    id: 'http://json-schema.org/draft-04/schema',
    foreign: [...ajvOwn, ...conditionals, 'const', 'contains', 'propertyNames'],
    refStandsAlone: true,
    create: async (options) => new (await import('ajv-draft-04')).default(options),
  },
];

const bareAddress = (address: string): string => address.replace(/^https?:|#$/g, '');

/** Undefined if `$schema` names an unknown one. */
export function dialectOf({ $schema = newest.id }: JsonObject): SchemaDialect | undefined {
  if (typeof $schema !== 'string') return undefined;
  return dialects.find(({ id }) => bareAddress(id) === bareAddress($schema));
}

const holdsSchemas = new Set([
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  ...conditionals,
  'items',
  'prefixItems',
  'additionalItems',
  'unevaluatedItems',
  'contains',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
]);

const holdsNamedSchemas = new Set([
  'properties',
  'patternProperties',
  'dependencies',
  'dependentSchemas',
  '$defs',
  'definitions',
]);

/** A copy without the keywords that the dialect ignores and ajv would not. */
export function withoutForeignKeywords(schema: JsonObject, dialect: SchemaDialect): JsonObject {
  const clean = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(clean);
    return isJsonObject(value) ? withoutForeignKeywords(value, dialect) : value;
  };
  const cleanUnder = (keyword: string, value: Json): Json => {
    if (holdsSchemas.has(keyword)) return clean(value);
    if (!holdsNamedSchemas.has(keyword) || !isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, clean(inner)]));
  };
  // Even when told to ignore what stands beside `$ref`, ajv checks `type`.
  const dropped = dialect.refStandsAlone && '$ref' in schema ? [...dialect.foreign, 'type'] : dialect.foreign;
  return Object.fromEntries(
    Object.entries(schema)
      .filter(([keyword]) => !dropped.includes(keyword))
      .map(([keyword, value]) => [keyword, cleanUnder(keyword, value)]),
  );
}
