import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { exportChain, findChain, getChain } from '../../../src/main/app/chains/index.ts';
import { importAll } from '../../../src/main/app/exchange/import/index.ts';
import { htmlReport, markdownReport } from '../../../src/main/app/exchange/reports.ts';
import { listStarters, starterUploads } from '../../../src/main/app/exchange/starters.ts';
import { inspectFiles } from '../../../src/main/app/files/index.ts';
import { loadRun } from '../../../src/main/app/history/load.ts';
import { parseJson } from '../../../src/main/chain/json-text.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { archiveOf, bytesOf, chainNamed, fixturePath, fixtureText, row, upload } from './support.ts';

const added = <Item extends { added: boolean }>(items: Item[]) => items.filter((item) => item.added);
const failures = ({ failed }: { failed: { source: string; code: string }[] }) =>
  failed.map(({ source, code }) => `${basename(source)} ${code}`);

describe('chains', () => {
  it('are the same chain in any encoding and layout', async () => {
    const chain = chainNamed('Отчёт за май');
    const text = JSON.stringify(chain, null, 2);
    const folder = tempFolder({
      'a.json': iconv.encode(text, 'utf-16le', { addBOM: true }),
      'b.txt': iconv.encode(text, 'windows-1251'),
      'c.json': `\uFEFF${text.replaceAll('\n', '\r\n')}`,
      d: JSON.stringify({ steps: chain.steps, metadata: chain.metadata }),
    });
    const report = await importAll(testApp(), { paths: [folder] });
    expect(report.chains.map((found) => [found.name, found.added])).toEqual(
      [true, false, false, false].map((isNew) => ['Отчёт за май', isNew]),
    );
    expect(report.notes.map(({ code }) => code)).toEqual(['encoding-guessed']);
  });

  it('go on past bad files, and skip in a folder what is no business of theirs', async () => {
    const folder = tempFolder({
      'a-cut.json': '{"steps": [',
      'b-invalid.json': '{"steps": []}',
      'package.json': '{"name": "x"}',
      'notes.txt': 'Hello',
      'other.tar.gz': await archiveOf({ 'a.txt': 'a' }),
      'z/good.json': bytesOf(chainNamed('Good')),
    });
    const app = testApp();
    const report = await importAll(app, {
      paths: [folder, join(folder, 'notes.txt'), join(folder, 'gone.json')],
      tags: ['new'],
    });
    expect(failures(report)).toEqual([
      'a-cut.json json-invalid',
      'b-invalid.json chain-invalid',
      'gone.json path-not-found',
      'notes.txt import-unrecognised',
    ]);
    expect(report.chains.map(({ id }) => getChain(app, id))).toMatchObject([{ name: 'Good', tags: ['new'] }]);
  });

  it('leave their wrapper with every digit intact, also when named by path', async () => {
    const app = testApp();
    const wrapper =
      '{"name": "W", "query": "Q", "domain": "d", "tags": ["t"], "chain": {"id": 90071992547409931, "steps": [{"aim": "a"}]}}';
    const saved = await findChain(app, join(tempFolder({ 'w.json': wrapper }), 'w.json'));
    expect(saved).toMatchObject({ name: 'W', task: 'Q', tags: ['domain:d', 't'] });
    expect(exportChain(app, saved).replace(/\s/g, '')).toBe('{"id":90071992547409931,"steps":[{"aim":"a"}]}');
  });

  it('find the documents that were dropped with them', async () => {
    const app = testApp();
    const client = await clientOf(app);
    const dropped = {
      'ёж.txt': 'Spines',
      'stray.txt': 'x',
      'c.json': JSON.stringify(chainNamed('C', { context_files: ['C:\\docs\\ёж.txt'.normalize('NFD')] })),
    };
    const files = Object.entries(dropped).map(([path, text]) => ({ path, file: new File([text], path) }));
    const { report } = (await Array.fromAsync(await client.exchange.importWithProgress({ files }))).at(-1)!;
    expect(failures(report!)).toEqual(['stray.txt import-unrecognised']);
    const inspected = await inspectFiles(app, report!.chains.firstId!);
    expect(inspected.findings).toEqual([]);
    expect(inspected.files.map(({ bytes }) => new TextDecoder().decode(bytes))).toEqual(['Spines']);
  });

  it('reach the window as counts, in which a chain that is met twice is one', async () => {
    const app = testApp();
    const [known] = (await importAll(app, { uploads: [upload('a.json', chainNamed('a'))] })).chains;
    const files = ['a', 'b', 'b'].map((name, index) => ({
      path: `${index}.json`,
      file: new File([JSON.stringify(chainNamed(name))], name),
    }));
    const { chains, runs } = await (await clientOf(app)).exchange.import({ files });
    expect(chains).toEqual({
      added: 1,
      known: 1,
      firstId: known!.id,
      lastId: (await findChain(app, 'b')).id,
    });
    expect(runs).toEqual({ added: 0, known: 0 });
  });

  it('stop at a cancel, and keep what came before it', async () => {
    const control = new AbortController();
    const app = testApp();

    app.changes.publish = () => control.abort();
    const uploads = ['a', 'b', 'c'].map((name) => upload(`${name}.json`, chainNamed(name)));
    expect(await importAll(app, { uploads }, { signal: control.signal })).toMatchObject({
      chains: [{ name: 'a' }],
      failed: [],
      cancelled: true,
    });
  });

  it('are offered as starters, each with its documents', async () => {
    const folder = tempFolder({
      'one.json': bytesOf(chainNamed('Сводка', { context_files: ['files/a.txt'] })),
      'two.json': bytesOf({
        steps: [{ step_type: 'memory', step_config: { operation: 'list', memory_key: 'k' } }],
      }),
      'files/a.txt': 'a',
    });
    expect(await listStarters(folder)).toMatchObject([
      { id: 'one', language: 'ru', needsModel: true, files: ['a.txt'] },
      { id: 'two', language: 'en', needsModel: false },
    ]);
    const app = testApp();
    const { chains } = await importAll(app, { uploads: await starterUploads(['one'], folder) });
    expect(chains).toHaveLength(1);
    expect((await inspectFiles(app, chains[0]!.id)).files).toMatchObject([
      { name: 'a.txt', path: null, state: 'same' },
    ]);
  });
});

describe("CARE's files", () => {
  it('give four chains and three runs from its usual folder, once', async () => {
    const home = tempFolder();
    const app = testApp({ env: { HOME: home } });
    await expect(importAll(app, { care: true })).rejects.toMatchObject({ code: 'care-not-found' });
    cpSync(fixturePath('care'), join(home, '.cache', 'care'), { recursive: true });
    const report = await importAll(app, { care: true });
    expect(report.failed).toEqual([]);
    expect(added(report.chains).map(({ name }) => name)).toEqual([
      'Выбор тарифа',
      'Coat or no coat',
      'Meal plan',
      'Oslo packing list',
    ]);
    expect(getChain(app, report.chains[0]!.id).tags).toContain('collection:Офис');
    const runs = report.runs.map(({ id }) => loadRun(app, id));
    expect(
      runs.map(({ summary, view }) => [summary.status, summary.chainId !== null, view.executions.size]),
    ).toEqual([
      ['succeeded', true, 2],
      ['failed', true, 2],
      ['failed', false, 0],
    ]);
    const again = await importAll(app, { care: true });
    expect([...added(again.chains), ...added(again.runs)]).toEqual([]);
  });

  it('link a run to a chain that comes later, and know a replay by its name', async () => {
    const app = testApp();
    const { runs } = await importAll(app, { paths: [fixturePath('care/runs/2026-12-25.jsonl')] });
    const later = await importAll(app, {
      paths: [fixturePath('care/bundle-entities.tar.gz'), fixturePath('care/runs/replays')],
    });
    expect(getChain(app, loadRun(app, runs[0]!.id).summary.chainId!)).toMatchObject({
      name: 'Выбор тарифа (2026)',
      isFavourite: true,
    });
    expect(added(later.runs)).toEqual([]);
  });

  it('never follow a path that an index names, and survive a bad line', async () => {
    const folder = tempFolder({ 'private.json': bytesOf({ step_results: [row(1, 'private')] }) });
    const lines = [
      { run_id: '../../private', replay_path: join(folder, 'private.json') },
      { replay_path: '' },
    ];
    const index = tempFolder({
      'runs/day.jsonl': `{"cut\n${lines.map((line) => JSON.stringify(line)).join('\n')}`,
    });
    cpSync(join(folder, 'private.json'), join(index, 'private.json'));
    const app = testApp();
    const report = await importAll(app, { paths: [join(index, 'runs')] });
    expect(failures(report)).toEqual(['day.jsonl:1 json-invalid', 'day.jsonl:3 import-run-without-id']);
    expect(report.runs.map(({ id }) => [/^\w+$/.test(id), loadRun(app, id).answer])).toEqual([[true, '']]);
  });

  it('take from a bundle only what its manifest names, and say what is odd about it', async () => {
    const manifest = {
      schema_version: 2,
      chains: [{ file: 'gone.json' }, 7, { file: 'a.json', display_name: 'Named' }],
      agent_skills: [{}],
    };
    const uploads = [
      {
        name: 'a.tar.gz',
        bytes: await archiveOf({
          './a.json': chainNamed('A'),
          'b.json': chainNamed('B'),
          'manifest.json': manifest,
        }),
      },
      { name: 'b.tar.gz', bytes: await archiveOf({ 'manifest.json': { chains: [] } }) },
      { name: 'c.tar.gz', bytes: (await archiveOf({ 'manifest.json': manifest })).subarray(0, 40) },
    ];
    const report = await importAll(testApp(), { uploads });
    expect(report.chains.map(({ name }) => name)).toEqual(['Named']);
    expect(report.failed.map(({ code }) => code)).toEqual([
      'bundle-damaged',
      'bundle-member-missing',
      'bundle-damaged',
    ]);
    expect(report.notes.map(({ code }) => code)).toEqual([
      'bundle-newer',
      'bundle-skills-skipped',
      'bundle-empty',
    ]);
  });
});

describe("CARL's runs", () => {
  async function imported(content: unknown) {
    const app = testApp();
    const { runs, failed } = await importAll(app, { uploads: [upload('run.json', content)] });
    expect(failed).toEqual([]);
    return loadRun(app, runs[0]!.id);
  }

  it('keep their record, their chain and every pass of a loop', async () => {
    const text = fixtureText('runs/v0.4.0-record-loop.json');
    const { setup, summary, view, answer } = await imported(text);
    expect(setup.record).toEqual(JSON.parse(text));
    expect(summary).toMatchObject({
      chainName: 'Slogan workshop',
      status: 'succeeded',
      tokens: 551,
      model: 'scripted',
    });
    expect([...view.executions.keys()]).toEqual(['1#1', '2#1', '1#2', '2#2', '1#3', '2#3', '3#1']);
    expect(answer).toBe('Ride on. It is short enough for a sticker.');
  });

  it('show a skipped branch as skipped, and the attached texts as files', async () => {
    const { view, setup } = await imported(fixtureText('runs/v0.4.0-record-skipped-branch.json'));
    expect(view.executions.get('5#1')?.skip).toEqual({ reason: 'branch', by: 3 });
    expect(setup.files.map(({ name }) => name)).toEqual(['планёрка.txt']);
  });

  it('say why RE-PLAN gave up', async () => {
    const { view } = await imported(fixtureText('runs/v0.4.0-result-failure-replan.json'));
    expect(view.chains.get('')?.stop).toMatchObject({ reason: 'replan' });
    expect(view.executions.get('2#1')?.failure?.message).toBe('the tax service is closed for maintenance');
  });

  it('read NaN, and a time with no offset as UTC', async () => {
    const text = fixtureText('runs/v0.4.0-summary-nan.json');
    expect((await imported(text)).setup.record?.result).toEqual(parseJson(text));
    const { summary } = await imported({
      result: { metadata: { cancelled: true } },
      started_at: '2026-01-02T03:04:05.123456',
    });
    expect(summary).toMatchObject({ status: 'cancelled', startedAt: Date.parse('2026-01-02T03:04:05.123Z') });
  });

  const write = { step_type: 'StepType.MEMORY', result_data: { key: 'k', namespace: 'default', value: 1 } };
  it.each([
    [
      'the history',
      { history: ['Step 2. B\nResult: whole\n'], step_results: [row(2, 'cut'), row(1, 'a')] },
      'whole',
    ],
    [
      "a row's history",
      { step_results: [row(1, 'a', { updated_history: ['Шаг 1. A\nРезультат: б'] })] },
      'б',
    ],
    ['a history with no rows', { history: ['Step 4. D\nResult: alone\n'], step_results: [] }, 'alone'],
    [
      'the rows that ran',
      { step_results: [row(1, 'a'), row(2, '', { skipped: true }), row(3, 'x', { success: false })] },
      'a',
    ],
    [
      'the step before the bookkeeping',
      { step_results: [row(1, ' a '), row(2, 'Written to default.k', write)] },
      'a',
    ],
  ])('take their answer from %s', async (_what, result, answer) => {
    expect((await imported(result)).answer).toBe(answer);
  });

  it('say that a text of 1,000 characters in a summary may be cut', async () => {
    const { view } = await imported({
      _full: false,
      step_results: [row(1, '😀'.repeat(1000)), row(2, 'short')],
    });
    expect([...view.executions.values()].map(({ notes }) => notes.length)).toEqual([1, 0]);
  });
});

describe('damaged input', () => {
  const samples = [
    ...['runs/v0.4.0-record-loop.json', 'runs/v0.4.0-result-failure-replan.json', 'care/wrapper.json'].map(
      fixtureText,
    ),
    fixtureText('care/runs/2026-12-25.jsonl').split('\n')[0]!,
    fixtureText('care/sessions/20261225-103709-4e8bab.jsonl').split('\n')[1]!,
  ];
  const places = (value: any): [any, string][] =>
    value && typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[value, key] as [any, string], ...places(value[key])])
      : [];
  const oddValue = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, 1e308, -1, '\ud800', '\0', '__proto__'),
  );

  it('is imported in a readable state or refused in words, whatever its values', async () => {
    const app = testApp();
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...samples),
        fc.array(fc.tuple(fc.nat(), oddValue), { minLength: 1 }),
        async (sample, changes) => {
          const json = JSON.parse(sample);
          const all = places(json);
          for (const [at, value] of changes) all[at % all.length]![0][all[at % all.length]![1]] = value;
          const { runs, failed } = await importAll(app, { uploads: [upload('x.json', json)] });
          expect(failed.filter(({ code }) => code === 'import-unexpected')).toEqual([]);
          for (const run of runs.map(({ id }) => loadRun(app, id)))
            expect(htmlReport(run, 'ru') + markdownReport(run, 'en')).toContain(run.summary.id);
        },
      ),
      { numRuns: 400 },
    );
  });

  it('is refused in words, whatever its bytes', async () => {
    const app = testApp();
    const archive = await archiveOf({
      'manifest.json': { chains: [{ file: 'a.json' }] },
      'a.json': chainNamed('A'),
    });
    const change = fc.array(fc.tuple(fc.nat(), fc.nat(255)));
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom<Uint8Array>(archive, ...samples.map(bytesOf)),
        change,
        fc.option(fc.nat(400)),
        async (sample, changes, cut) => {
          const bytes = Buffer.from(sample).subarray(0, cut ?? undefined);
          for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
          const { failed } = await importAll(app, { uploads: [{ name: 'x.json', bytes }] });
          expect(failed.filter(({ code }) => code === 'import-unexpected')).toEqual([]);
        },
      ),
      { numRuns: 400 },
    );
  });
});
