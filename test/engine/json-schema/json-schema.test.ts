import { afterAll, expect, test } from 'vitest';
import { createPatternPort } from '../../../src/main/adapters/patterns/index.ts';
import { readSchema } from '../../../src/main/engine/json-schema/index.ts';
import { describe as word } from '../../../src/main/messages/index.ts';

const patterns = createPatternPort();
afterAll(() => patterns.close());

async function mismatches(schema: any, value: any) {
  const { validate, fault } = await readSchema(schema);
  expect(fault).toBeUndefined();
  const faults = await validate!(value, patterns, new AbortController().signal);
  return faults.map((one) => word(one, 'terminal'));
}

const draft = (number: number) => `http://json-schema.org/draft-0${number}/schema#`;

test.each<[string, any, any, any]>([
  ['draft 4', { $schema: draft(4), id: 'urn:a:b', minimum: 1, exclusiveMinimum: true, const: 9 }, 2, 1],
  ['draft 6', { $schema: draft(6), exclusiveMinimum: 1, if: true, else: false, not: { const: 3 } }, 2, 1],
  ['draft 7', { $schema: draft(7), items: [{ if: { type: 'string' }, else: { minimum: 2 } }] }, [2], [1]],
  [
    '2019-09',
    { $schema: 'https://json-schema.org/draft/2019-09/schema', items: [true], unevaluatedItems: false },
    [1],
    [1, 2],
  ],
  ['2020-12', { prefixItems: [{ type: 'integer' }] }, [1], ['1']],
  [
    'an old $ref hides its neighbours',
    {
      $schema: draft(7),
      $ref: '#/definitions/n',
      type: 'string',
      maximum: 0,
      definitions: { n: { type: 'integer' } },
    },
    1,
    'a',
  ],
  ['recursion', { type: 'array', items: { $ref: '#' } }, [[[]]], [[1]]],
  [
    'nullable, id and $async mean nothing',
    { id: 'x', $async: true, properties: { id: { type: 'string', nullable: true }, b: { nullable: true } } },
    { id: 'a' },
    { id: null },
  ],
  ['inherited keys are absent', { required: ['constructor'] }, { constructor: 1 }, {}],
  ['patterns are Python’s', { pattern: '^(?P<word>\\w+)\\-1$' }, 'Пермь-1', 'a b-1'],
  ['a pattern behind a failed pattern', { if: { pattern: '^a' }, else: { pattern: 'z$' } }, 'bz', 'by'],
  [
    'pattern properties',
    { patternProperties: { '^n': { type: 'integer' } }, additionalProperties: false },
    { n1: 1 },
    { x: 1 },
  ],
])('%s', async (_name, schema, good, bad) => {
  expect(await mismatches(schema, good)).toEqual([]);
  expect(await mismatches(schema, bad)).not.toEqual([]);
});

test.each([
  ['date', '2024-02-29', '2025-02-29'],
  ['email', '@', 'nobody'],
  ['idn-email', 'я@почта', 'я'],
  ['idn-hostname', 'пример.рф', '-a.example'],
  ['idn-hostname', '1.2.3', `${'a'.repeat(64)}.example`],
  ['ipv4', '192.0.2.1', '192.0.2.01'],
  ['ipv6', '::ffff:192.0.2.1', '1::2::3'],
  ['regex', '(?P<a>b)', '('],
  ['uuid', '12345678-1234-0234-0234-123456789ABC', '12345678123412341234123456789abc'],
])('checks the format %s', async (format, good, bad) => {
  expect(await mismatches({ format }, good)).toEqual([]);
  expect(await mismatches({ format }, bad)).toHaveLength(1);
});

test.each(['date-time', 'time', 'uri', 'hostname', 'phone', 'constructor'])(
  'lets the format %s pass',
  async (format) => expect(await mismatches({ format }, '? ?')).toEqual([]),
);

test.each<[any, string]>([
  [{ type: 'thing' }, '/type'],
  [{ $schema: draft(3) }, 'unknown dialect'],
  [{ $defs: { unused: { $dynamicRef: 'other.json' } } }, 'other.json'],
  [{ $ref: '#/$defs/missing' }, '#/$defs/missing'],
  [{ pattern: '(' }, '('],
  [{ items: [{}] }, '/items'],
])('refuses %j', async (schema, fault) => expect((await readSchema(schema)).fault).toContain(fault));

test('names every place that does not fit', async () => {
  const schema = { properties: { size: { enum: ['S', 'M'] } }, additionalProperties: false };
  expect((await mismatches(schema, { size: 'XL', colour: 1 })).join('\n')).toMatch(
    /"colour"\n\/size .*\["S","M"\]/,
  );
});
