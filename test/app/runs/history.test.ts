import { expect, test } from 'vitest';
import { annotateRun, listRuns, pinRun } from '../../../src/main/app/history/list.ts';
import { loadRun, runRecord } from '../../../src/main/app/runs/index.ts';
import { storeImportedRun } from '../../../src/main/library/runs/imported.ts';
import { testApp } from '../../support/app.ts';
import { appWithChain, llmStep, runToEnd, typedStep } from '../../support/runs.ts';

function imported(app: ReturnType<typeof testApp>, id: string, startedAt: number, record = {}) {
  const facts = { chainName: 'Old', task: '', files: [], events: [], finishedAt: startedAt };
  return storeImportedRun(app.library, {
    ...facts,
    id,
    importKey: id,
    status: 'succeeded',
    startedAt,
    record,
  });
}

test('runs are found by task, answer, file name and note, and by chain, tag, status and pin', async () => {
  const { app, chain, model } = await appWithChain([llmStep(1, 'Read')], { script: () => 'Выручка выросла' });
  const files = [{ name: 'Отчёт-май.txt', bytes: Buffer.from('Text') }];
  const good = (await runToEnd(app, { chain, input: 'Quarterly "figures"', files })).summary.id;
  model.script = () => ({ status: 400 });
  const bad = (await runToEnd(app, { chain, input: 'Yearly figures' })).summary.id;
  imported(app, 'old', 1000);
  annotateRun(app, bad, 'Ask Olga');
  pinRun(app, good, true);
  const found = (query: Parameters<typeof listRuns>[1]) => listRuns(app, query).runs.map(({ id }) => id);

  expect(found({})).toEqual([bad, good, 'old']);
  for (const search of ['quarter', 'ВЫРУЧКА', 'отчет', '"figures" quarterly'])
    expect(found({ search })).toEqual([good]);
  expect(found({ search: 'olga yearly' })).toEqual([bad]);
  expect(found({ search: 'figures OR *' })).toEqual([]);
  expect(found({ chainId: chain })).toEqual([bad, good]);
  expect(found({ tags: ['WORK'], statuses: ['failed'] })).toEqual([bad]);
  expect(found({ tags: ['work', 'play'] })).toEqual([]);
  expect(found({ pinned: true })).toEqual([good]);
  expect(found({ before: 2000 })).toEqual(['old']);
  expect(found({ since: 2000, limit: 1 })).toEqual([bad]);
  annotateRun(app, bad, '');
  expect(found({ search: 'olga' })).toEqual([]);
});

test('pages neither repeat nor lose runs that started together', () => {
  const app = testApp();
  for (let index = 0; index < 7; index++) imported(app, `run${index}`, index < 5 ? 1000 : 2000);
  const pages = [listRuns(app, { limit: 3 })];
  for (let after; (after = pages.at(-1)!.next);) pages.push(listRuns(app, { limit: 3, after }));
  expect(pages.map(({ runs }) => runs.map(({ id }) => id.slice(3)).join(''))).toEqual(['654', '321', '0']);
});

test('a run goes by its id or a unique start of it', () => {
  const app = testApp();
  for (const id of ['abc', 'abcd', 'abef']) imported(app, id, 1000);
  expect(loadRun(app, 'abc').summary.id).toBe('abc');
  expect(loadRun(app, 'abe').summary.id).toBe('abef');
  expect(() => loadRun(app, 'ab')).toThrow('More than one run');
  for (const missing of ['x', '', '%']) expect(() => loadRun(app, missing)).toThrow('There is no run');
});

test('a record is strict JSON: a lost number is null, and a lost metric is left out', () => {
  const app = testApp();
  imported(app, 'old', 1000, {
    result: { step_results: [{ result_data: [NaN], metrics: { a: Infinity, b: 1 } }] },
  });
  expect(runRecord(loadRun(app, 'old')).result).toEqual({
    step_results: [{ result_data: [null], metrics: { b: 1 } }],
  });
  expect(imported(app, 'old', 1000)).toEqual({ id: 'old', added: false });
});

test("a record has the memory at the start and at the end, and each request's reasoning", async () => {
  const write = typedStep(2, 'memory', {
    operation: 'write',
    memory_key: 'k',
    default_value: { metrics: { a: 1 } },
  });
  const script = () => '<think>Let me see.</think>Done';
  const { app, chain } = await appWithChain([llmStep(1, 'Read'), write], {
    script,
    files: { 'a.txt': 'One' },
  });
  const record: any = runRecord(await runToEnd(app, { chain }));
  expect(record.input).toEqual({
    outer_context: 'Sum it up',
    memory: { input: { 'a.txt': 'One' }, default: {} },
    context_metadata: {},
  });
  expect(record.reprise).toMatchObject({
    status: 'succeeded',
    answer: 'Done',
    memory: { default: { k: { metrics: { a: 1 } } } },
    requests: [{ step: 1, reasoning: 'Let me see.', raw: script() }],
  });
});
