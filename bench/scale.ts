// A large library against one a tenth of its size, through the built app's own procedures.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { runsPerChain, searches, stepNumbers, tags, writeArchive } from './archive.ts';
import { amount, medianOf, timed, type Benchmark, type Figure } from './figures.ts';
import { timeToLibraryScreen } from './screen.ts';
import { serveApp, type ServedApp } from './served-app.ts';

type Client = ServedApp['client'];

const largeLibrary = 10_000;
const rounds = 11;
const settlingMs = 2000;

function under(work: string, value: number, limit: number, unit: string): Figure {
  return { work, reprise: amount(value, unit), target: `under ${amount(limit, unit)}`, isMet: value < limit };
}

function growth(work: string, [small, large]: [number, number], most: number, unit: string): Figure {
  return {
    work: `${work}, a tenth and all of it`,
    reprise: `${amount(small, unit)} and ${amount(large, unit)} (${amount(large / small, 'times')})`,
    target: `at most ${most} times`,
    isMet: large <= small * most,
  };
}

async function fillLibrary(home: string, chains: number): Promise<{ seconds: number; peak: number }> {
  const archive = `${home}-archive`;
  writeArchive(archive, chains);
  await using app = await serveApp(home);
  const ms = await timed(async () => {
    const report = await app.client.exchange.import({ paths: [archive] });
    assert.deepEqual(report.failed, []);
    assert.equal(report.chains.added, chains);
    assert.equal(report.runs.added, chains * runsPerChain);
  });
  return { seconds: ms / 1000, peak: (await app.memory()).peak };
}

/** The median time of the slowest query. Each must find something. */
async function slowest(queries: (() => Promise<unknown[]>)[]): Promise<number> {
  const times: number[] = [];
  for (const query of queries)
    times.push(await medianOf(rounds, () => timed(async () => assert.ok((await query()).length > 0))));
  return Math.max(...times);
}

function timeLists(client: Client, { tag, search }: { tag?: string; search?: string } = {}): Promise<number> {
  const all = tag ? [tag] : [];
  return slowest([
    async () => (await client.chains.list({ tags: { all }, search })).chains,
    async () => (await client.runs.list({ tags: all, search })).runs,
  ]);
}

/** Each round opens another run, as the run screen does: its details and all its events. */
async function timeOpeningRun(app: ServedApp): Promise<number> {
  const { runs } = await app.client.runs.list({ search: searches.rare });
  async function open(id = ''): Promise<void> {
    await app.client.runs.get({ id });
    assert.equal(await app.countStoredSteps(id), stepNumbers.length);
  }
  return medianOf(rounds, () => timed(() => open(runs.pop()?.id)));
}

async function useLibrary(app: ServedApp): Promise<Figure[]> {
  const { client } = app;
  const byTag = [await timeLists(client, { tag: tags.common }), await timeLists(client, { tag: tags.rare })];
  const bySearch = [
    await timeLists(client, { search: searches.common }),
    await timeLists(client, { search: searches.rare }),
  ];
  const opening = await timeOpeningRun(app);
  const screen = await timeToLibraryScreen(app.url);
  await sleep(settlingMs);
  return [
    under('A tag filter', Math.max(...byTag), 50, 'ms'),
    under('A search', Math.max(...bySearch), 50, 'ms'),
    under('Opening a run', opening, 50, 'ms'),
    {
      ...under('The library screen', screen ?? 0, 1000, 'ms'),
      ...(screen === undefined && { reprise: 'Chromium is not installed', isMet: undefined }),
    },
    under('Memory while idle', (await app.memory()).now, 300, 'MB'),
  ];
}

export const scale: Benchmark = async (folder) => {
  const [smallHome, largeHome] = [join(folder, 'small'), join(folder, 'large')];
  const smallImport = await fillLibrary(smallHome, largeLibrary / 10);
  const largeImport = await fillLibrary(largeHome, largeLibrary);
  await using small = await serveApp(smallHome);
  await using large = await serveApp(largeHome);
  return [
    growth('Importing 10,000 chains and 100,000 runs', [smallImport.seconds, largeImport.seconds], 10, 's'),
    under('Memory at the peak of that import', largeImport.peak, 300, 'MB'),
    growth('A page of a list', [await timeLists(small.client), await timeLists(large.client)], 1.5, 'ms'),
    ...(await useLibrary(large)),
  ];
};
