import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { editExample } from '../../src/main/app/examples/manage.ts';
import { tempFolder } from '../support/app.ts';
import { repriseInProcess } from '../support/cli.ts';
import { appWithChain, llmStep, typedStep } from '../support/runs.ts';

async function setUp(...[steps, options]: Parameters<typeof appWithChain>) {
  const made = await appWithChain(steps, options);
  const reprise = (...args: string[]) =>
    repriseInProcess([...args, '--json'], { home: made.app.home, env: made.model.env });
  async function add(...flags: string[]) {
    const added = await reprise('examples', 'add', made.chain, ...flags);
    expect(added.code, added.stderr).toBe(0);
    return added.json();
  }
  return { ...made, reprise, add };
}

test('a test scores each way of matching, and names what another model got worse', async () => {
  const { app, chain, model, reprise, add } = await setUp([llmStep(1, 'Answer')]);
  const answers: Record<string, string> = {
    Alpha: ' YES ',
    Beta: 'It is 42.',
    Gamma: 'No 17',
    Delta: '{"sum": 1500.5}',
  };
  model.script = ({ text, body }) => {
    const task = Object.keys(answers).find((word) => text.includes(word))!;
    if (body.model !== 'small' || task === 'Beta') return answers[task]!;
    return task === 'Alpha' ? { status: 400, message: 'Overloaded' } : '{"sum": 15}';
  };
  expect((await reprise('test', chain)).code).toBe(2);
  const [alpha] = await add('--input', 'Alpha', '--expected', 'yes');
  await add('--input', 'Beta', '--expected', '42', '--match', 'contains');
  const [gamma] = await add('--input', 'Gamma', '--expected', String.raw`^No \d+$`, '--match', 'regex');
  const [delta] = await add('--input', 'Delta', '--expected', '{"sum": "1 500,50"}');

  const good = await reprise('test', chain);
  expect(good.json()).toMatchObject({ passed: 4, total: 4, version: 1, model: 'scripted', against: null });
  expect(good.code).toBe(0);

  const cut = await reprise('test', chain, '--max-tokens-total', '200', '--concurrency', '1');
  expect([cut.code, cut.json().worse]).toEqual([1, []]);
  expect(cut.stdout).toContain('The budget of 200 tokens is spent');
  expect((await reprise('test', chain, '--against', 'none')).json().error.code).toBe('test-not-of-chain');

  const bad = await reprise('test', chain, '--model', 'small', '--force');
  expect(bad.code).toBe(1);
  expect(bad.json()).toMatchObject({
    passed: 1,
    model: 'small',
    against: good.json().id,
    worse: [alpha.id, gamma.id, delta.id],
    better: [],
  });
  expect(bad.json().items[0]).toMatchObject({
    passed: false,
    answer: null,
    reason: expect.stringContaining('Overloaded'),
  });
  expect(bad.json().items[3].reason).toBe('“sum” is 15, not "1 500,50".');

  await editExample(app, chain, gamma.id, { expected: 'No', match: 'contains' });
  expect((await reprise('test', chain)).json()).toMatchObject({ better: [alpha.id, delta.id], worse: [] });
  expect((await reprise('test', chain, '--against', good.json().id)).json()).toMatchObject({ better: [] });
  expect((await reprise('batch', 'list')).json()).toEqual([]);
  expect((await reprise('examples', 'remove', chain, alpha.id)).code).toBe(0);
  expect((await reprise('examples', chain)).json()).toHaveLength(3);
});

test('a judge gives its reason, is counted, and makes nothing worse by failing', async () => {
  const { chain, model, reprise, add } = await setUp([llmStep(1, 'Answer')]);
  await add('--input', 'Sum up', '--expected', 'The lease runs for a year. '.repeat(6));
  async function judged(opinion: object) {
    model.script = ({ text }) => {
      if (!text.includes('answer_under_test')) return 'Twelve months.';
      return 'status' in opinion ? { status: 400 } : JSON.stringify(opinion);
    };
    return (await reprise('test', chain, '--judge-model', 'strict')).json();
  }

  const agreed = await judged({ reason: 'The same term.', agrees: true });
  expect(agreed.items).toMatchObject([{ passed: true, reason: 'The same term.' }]);
  expect(model.requests.map(({ body }) => body.model)).toEqual(['scripted', 'strict']);
  expect(agreed.tokens).toBe(
    model.requests.reduce((sum, { text }) => sum + Math.ceil(text.length / 4) + 10, 0),
  );
  const { questions } = (await reprise('runs', 'show', agreed.items[0].run_id)).json().reprise;
  expect(questions).toMatchObject([{ answer: 'Yes. The same term.', model: 'strict' }]);

  expect(await judged({ status: 400 })).toMatchObject({ passed: 0, worse: [] });
  expect(await judged({ reason: 'Another term.', agrees: false })).toMatchObject({
    passed: 0,
    items: [{ reason: 'Another term.' }],
  });
});

test('an example outlives its run and its file, and travels in a bundle once', async () => {
  const { chain, model, reprise, add } = await setUp([llmStep(1, 'Answer')], {
    script: ({ text }) => (text.includes('Rent is 5') && text.includes('side: buyer') ? 'Five' : 'Unknown'),
  });
  const folder = tempFolder({ 'lease.txt': 'Rent is 5' });
  const run = (await reprise('run', chain, '--file', join(folder, 'lease.txt'), '--set', 'side=buyer')).json()
    .reprise.id;
  const kept = await add('--run', run);
  expect(kept).toMatchObject([
    { input: 'Sum it up', files: ['lease.txt'], expected: 'Five', match: 'equals' },
  ]);
  expect(await add('--run', run)).toEqual(kept);
  rmSync(join(folder, 'lease.txt'));
  await reprise('delete', '--run', run);
  expect((await reprise('bin', 'empty')).json()).toMatchObject({ runs: 1 });

  const bundle = join(folder, 'bundle.tar.gz');
  await reprise('export', chain, '--bundle', bundle);
  const elsewhere = { home: tempFolder(), env: model.env };
  await repriseInProcess(['import', bundle], elsewhere);
  await repriseInProcess(['import', bundle], elsewhere);
  const tested = await repriseInProcess(['test', 'Digest'], elsewhere);
  expect(tested).toMatchObject({ code: 0, stdout: expect.stringContaining('1 of 1 passed') });

  await reprise('duplicate', chain, '--name', 'Copy');
  expect((await reprise('examples', 'Copy')).json()).toMatchObject([{ files: ['lease.txt'] }]);
});

test('a table gives an example for each row, or names the row that it cannot take', async () => {
  const output_schema = {
    type: 'object',
    properties: { sum: { type: 'number', title: 'Сумма' }, due: { type: 'string' } },
  };
  const runtime_input_schema = { properties: { year: { type: 'integer' } } };
  const { chain, reprise, add } = await setUp(
    [typedStep(1, 'structured_output', { input_source: '$outer_context', output_schema })],
    {
      top: { runtime_input_schema },
    },
  );
  const folder = tempFolder({
    'fields.csv':
      'Проверочные примеры;;;;\n№;Задача;year;Сумма;due\n1;Первый;2027;1,500;01.03.2027\n;;;;\n2;Второй;;7;\n',
    'faulty.csv': 'task,year,ожидается\nFirst,2027,yes\nSecond,soon,no\n',
    'blank.csv': 'task,expected\nFirst,yes\nSecond,\n',
  });
  const added = await add('--csv', join(folder, 'fields.csv'));
  expect(
    added.map((one: any) => [one.input, one.runtime_input, JSON.parse(one.expected), one.match]),
  ).toEqual([
    ['Первый', { year: 2027 }, { sum: 1.5, due: '01.03.2027' }, 'fields'],
    ['Второй', {}, { sum: '7' }, 'fields'],
  ]);
  const refusal = async (name: string) =>
    (await reprise('examples', 'add', chain, '--csv', join(folder, name))).stderr;
  expect(await refusal('faulty.csv')).toContain('Row 3: “year” must be a whole number');
  expect(await refusal('blank.csv')).toContain('Row 3: An example needs an expected answer');
  expect((await reprise('examples', chain)).json()).toHaveLength(2);
});
