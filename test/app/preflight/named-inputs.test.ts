import { expect, test } from 'vitest';
import { preflight } from '../../../src/main/app/preflight/index.ts';
import { inputColumns, namedValuesFor, valuesInRow } from '../../../src/main/app/preflight/named-inputs.ts';
import type { JsonObject } from '../../../src/main/chain/json.ts';
import { repriseInProcess } from '../../support/cli.ts';
import { appWithChain, inLine, llmStep, runToEnd, typedStep } from '../../support/runs.ts';

const runtime_input_schema: JsonObject = {
  type: 'object',
  properties: {
    party: { type: 'string', title: 'Контрагент', pattern: '^\\D' },
    limit: { anyOf: [{ type: 'number', minimum: 0 }, { type: 'null' }], default: 100 },
    signed: { type: 'string', format: 'date' },
    urgent: { type: 'boolean' },
    side: { $ref: '#/$defs/Side' },
    topics: { type: 'array', items: { type: 'string' } },
    code: { type: 'string' },
  },
  required: ['party'],
  $defs: { Side: { enum: ['Buyer', 'Seller'] } },
};
const top = { metadata: { care: { task_description: 'Check it', runtime_input_schema } } };
const copy = (number: number, input_key: string) =>
  typedStep(number, 'transform', { transform_type: 'extract', input_key, expression: '.+' });

test('texts get the types that the schema asks for, and defaults fill the gaps', () => {
  const typed = { signed: '31.03.2027', urgent: 'Да', side: 'buyer', topics: 'rent; term', code: '00417' };
  expect(namedValuesFor(top, typed)).toEqual({
    limit: 100,
    signed: '2027-03-31',
    urgent: true,
    side: 'Buyer',
    topics: ['rent', 'term'],
    code: '00417',
  });
  expect(namedValuesFor(top, { limit: '1 500,50', code: ' ' }, { code: 'old' })).toEqual({ limit: 1500.5 });
  expect(namedValuesFor({})).toBeUndefined();
});

test('each bad value has one finding, which names its input', async () => {
  const { app, chain } = await appWithChain([copy(1, '$outer_context.party')], { top });
  const found = async (runtimeInput: JsonObject) =>
    (await preflight(app, { chain, runtimeInput })).findings.map(({ code, input }) => [code, input]);

  expect(await found({})).toEqual([['named-input-missing', 'party']]);
  expect(await found({ party: 'Acme' })).toEqual([]);
  expect(await found({ party: '7', limit: '1,500', signed: '03/04/2027', side: 'Both', limt: '5' })).toEqual([
    ['named-input-unreadable', 'limit'],
    ['named-input-unreadable', 'signed'],
    ['named-input-unreadable', 'side'],
    ['named-input-invalid', 'party'],
    ['named-input-unknown', undefined],
  ]);
});

test('models see the values after the task, steps read them, and a rerun keeps those not given again', async () => {
  const steps = inLine(llmStep(1, 'Read'), copy(2, '$outer_context.party'));
  const { app, chain, model } = await appWithChain(steps, { top });
  const first = await runToEnd(app, { chain, runtimeInput: { party: 'Acme', limit: '7' } });
  expect(first.answer).toContain('Acme');
  expect(model.requests[0]!.text).toContain('Check it\n\nparty: Acme\nlimit: 7');

  const again = await runToEnd(app, { rerun: first.summary.id, runtimeInput: { party: 'Бета' } });
  expect(again.setup.inputs.runtimeInput).toEqual({ party: 'Бета', limit: 7 });
});

test('the command lays --set over --input-json, and the record has the values', async () => {
  const { app, chain, model } = await appWithChain([llmStep(1, 'Read')], { top });
  const run = (...flags: string[]) =>
    repriseInProcess(['run', chain, '--json', ...flags], { home: app.home, env: model.env });

  const ran = await run('--input-json', '{"party": "A", "limit": 3}', '--set', 'party=B=C');
  expect(ran.json().input.runtime_input).toEqual({ party: 'B=C', limit: 3 });
  const blocked = await run();
  expect(blocked.code).not.toBe(0);
  expect(blocked.stdout + blocked.stderr).toContain('--set party=VALUE');
  expect((await run('--input-json', '[1]')).stderr).toContain('Give a JSON object');
  expect(model.requests).toHaveLength(1);
});

test('a table gives inputs by their names or titles, and must have the required ones', () => {
  const columns = inputColumns(top, ['No', ' контрагент', 'LIMIT']);
  expect(valuesInRow(columns, ['1', 'Acme ', ''])).toEqual({ party: 'Acme' });
  expect(columns).toEqual({ party: 1, limit: 2 });
  expect(() => inputColumns(top, ['limit'])).toThrow('requires “party”');
  expect(inputColumns(top, ['limit'], { party: 'Acme' })).toEqual({ limit: 0 });
  expect(() => inputColumns(top, ['party', 'Party'])).toThrow('more than one column');
});
