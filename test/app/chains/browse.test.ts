import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  deleteTag,
  editChain,
  getChain,
  listChains,
  listTags,
  markFavourite,
  renameTags,
} from '../../../src/main/app/chains/index.ts';
import { attachFiles } from '../../../src/main/app/files/index.ts';
import { moveToBin, takeFromBin } from '../../../src/main/library/bin.ts';
import { updateChain } from '../../../src/main/library/chains/rows.ts';
import { adoptRuns } from '../../../src/main/library/runs/imported.ts';
import { clientOf, testApp } from '../../support/app.ts';
import { addChain, addRun } from '../../support/library.ts';

async function shelf() {
  const app = testApp();
  const reports = await addChain(
    app,
    'Отчёты за год',
    { tags: ['Учёт', 'client:Acme'] },
    'Найти убытки из-за курса',
  );
  const tax = await addChain(app, 'Налоги ИП', { tags: ['учет', 'tax'], description: 'Сводный отчет' });
  const trip = await addChain(app, 'Trip 100% ✈', { tags: ['travel'], task_description: 'Pack OR not' });
  const names = (query) =>
    listChains(app, { sort: 'name', ...query }).map((chain) => chain.name.split(' ')[0]);
  return { app, names, reports, tax, trip };
}

describe('search', () => {
  it.each([
    ['отчет', ['Налоги', 'Отчёты']],
    ['ОТЧЁТЫ год', ['Отчёты']],
    ['отче\u0308ты', ['Налоги', 'Отчёты']],
    ['ип', ['Налоги']],
    ['из-за', ['Отчёты']],
    ['acme', ['Отчёты']],
    ['"pack', ['Trip']],
    ['pack OR', ['Trip']],
    ['pack OR налоги', []],
    ['name:trip', []],
    ['✈', ['Trip']],
    ['*', []],
    ['  ', ['Trip', 'Налоги', 'Отчёты']],
  ])('for %j finds %j', async (search, found) => {
    expect((await shelf()).names({ search })).toEqual(found);
  });

  it('takes any text', async () => {
    const { names } = await shelf();
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('"', '*', ' NEAR(', '^', ' NOT ', '\0'),
    );
    await fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        expect(() => names({ search: pieces.join(''), sort: 'recent' })).not.toThrow();
      }),
    );
  });

  it('puts matches in the name first, and follows edits', async () => {
    const { app, names, trip } = await shelf();
    expect(names({ search: 'отчет', sort: 'recent' })).toEqual(['Отчёты', 'Налоги']);
    editChain(app, trip, { task: 'Unwind' });
    await attachFiles(app, trip, [{ name: 'boarding_pass.txt', bytes: Buffer.from('x') }]);
    expect([names({ search: 'pack' }), names({ search: 'unwind boarding' })]).toEqual([[], ['Trip']]);
  });
});

describe('tags', () => {
  it('combine as all, any and not, whatever their case', async () => {
    const { names } = await shelf();
    expect(names({ tags: { all: ['УЧЕТ', 'tax'] } })).toEqual(['Налоги']);
    expect(names({ tags: { any: ['tax', 'travel'] } })).toEqual(['Trip', 'Налоги']);
    expect(names({ tags: { all: ['учёт'], not: ['Tax'] } })).toEqual(['Отчёты']);
  });

  it('are counted under the filter, and grouped by prefix', async () => {
    const { app } = await shelf();
    expect(listTags(app)[0]).toMatchObject({ key: 'учет', count: 2, group: null });
    expect(listTags(app, { search: 'убытки' })).toEqual([
      { key: 'client:acme', tag: 'client:Acme', count: 1, group: 'client', value: 'Acme' },
      { key: 'учет', tag: 'Учёт', count: 1, group: null, value: 'Учёт' },
    ]);
  });

  it('are renamed, merged and deleted everywhere', async () => {
    const { app, names, reports, tax, trip } = await shelf();
    renameTags(app, ['tax', 'travel'], 'Учёт');
    expect([tax, trip].map((id) => getChain(app, id).tags)).toEqual([['Учёт'], ['Учёт']]);
    expect(deleteTag(app, 'учет').sort()).toEqual([reports, tax, trip].sort());
    expect(names({ search: 'учет' })).toEqual([]);
    expect(() => deleteTag(app, 'учет')).toThrow('No chain has the tag');
  });
});

describe('the list', () => {
  it('sorts by use, and counts only the runs that lists show', async () => {
    const { app, names, reports, tax } = await shelf();
    const later = Date.now() + 60_000;
    const last = addRun(app, { chainId: reports, status: 'failed', startedAt: later });
    for (const other of [{}, { trial: true, startedAt: later + 1 }, { deletedAt: 1, startedAt: later + 2 }])
      addRun(app, { chainId: reports, ...other });
    markFavourite(app, [tax], true);
    expect(listChains(app)[0]).toMatchObject({
      id: reports,
      runCount: 2,
      lastRun: { id: last, status: 'failed' },
    });
    expect(names({ sort: 'runs' })[0]).toBe('Отчёты');
    expect(names({ sort: 'added' })).toEqual(['Trip', 'Налоги', 'Отчёты']);
    expect(names({ favourites: true })).toEqual(['Налоги']);
  });

  it('keeps its order by use as chains are edited, and as runs come and go', async () => {
    const { app, names, reports, tax, trip } = await shelf();
    const { library } = app;
    const byUse = () => names({ sort: 'recent' }).join(' ');
    for (const id of [reports, tax, trip]) updateChain(library, id, { updatedAt: 10 });
    addRun(app, { chainId: tax, startedAt: 20 });
    const latest = { chains: [], runs: [addRun(app, { chainId: reports, startedAt: 40 })] };
    addRun(app, { chainId: reports, startedAt: 15 });
    addRun(app, { chainId: trip, startedAt: 90, trial: true });
    addRun(app, { chainId: trip, startedAt: 90, deletedAt: 1 });
    expect(byUse()).toBe('Отчёты Налоги Trip');

    moveToBin(library, latest);
    expect(byUse()).toBe('Налоги Отчёты Trip');
    takeFromBin(library, latest);
    updateChain(library, trip, { updatedAt: 30 });
    expect(byUse()).toBe('Отчёты Trip Налоги');

    addRun(app, { chainEntityId: 'elsewhere', startedAt: 50 });
    adoptRuns(library, 'elsewhere', tax);
    expect(byUse()).toBe('Налоги Отчёты Trip');
    library.sqlite.exec('delete from runs where started_at = 50');
    expect(byUse()).toBe('Отчёты Trip Налоги');
  });

  it('comes in pages, with long tasks cut short', async () => {
    const { app, trip } = await shelf();
    editChain(app, trip, { task: 'long '.repeat(10_000) });
    const { chains } = await clientOf(app);
    const first = await chains.list({ sort: 'name', limit: 2 });
    expect(first).toMatchObject({ total: 3, nextOffset: 2 });
    expect(first.chains[0]!.task).toHaveLength(240);
    expect(await chains.list({ sort: 'name', offset: 2 })).toMatchObject({
      chains: [{ name: 'Отчёты за год' }],
      nextOffset: null,
    });
    expect((await chains.get({ id: trip })).task).toHaveLength(50_000);
  });
});
