import { Ajv2020 } from 'ajv/dist/2020.js';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseJson } from '../../src/main/chain/json-text.ts';
import { chainJsonSchema } from '../../src/main/engine/chain-schema.ts';
import { sampleChains } from '../support/sample-chains.ts';

const shipped = JSON.parse(
  readFileSync(new URL('../../resources/chain.schema.json', import.meta.url), 'utf8'),
);
const validate = new Ajv2020({ allowUnionTypes: true, strictTypes: false }).compile(shipped);
const step = { number: 1, title: 'One', aim: 'Think' };

test('the shipped schema is current; if not, `npm run schema` writes it', () => {
  expect(shipped).toEqual(chainJsonSchema());
});

test.each(sampleChains.filter(({ name }) => !name.startsWith('hand-')))(
  'accepts $name, which CARL wrote',
  ({ text }) => {
    validate(parseJson(text));
    expect(validate.errors).toBeNull();
  },
);

test.each([
  ['no steps', { steps: [] }],
  ['a model step with no aim', { steps: [{ number: 1, title: '' }] }],
  ['a tool step with no tool', { steps: [{ ...step, step_type: 'tool', step_config: {} }] }],
  ['a temperature above 2', { steps: [{ ...step, llm_config: { temperature: 3 } }] }],
  [
    'a fault in a nested chain',
    { steps: [{ ...step, step_type: 'agent_handoff', step_config: {}, sub_chain: { steps: [{}] } }] },
  ],
  ['tags that are no list', { steps: [step], metadata: { care: { tags: 'finance' } } }],
])('refuses %s', (_name, chain) => {
  expect(validate(chain)).toBe(false);
});
