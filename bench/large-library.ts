// A large library, through the built app's own procedures.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { runsPerChain, searches, stepNumbers, tags, writeArchive } from './archive.ts';
import { amount, medianOf, timed, type Benchmark, type Figure } from './figures.ts';
import { timeToLibraryScreen } from './screen.ts';
import { serveApp, type ServedApp } from './served-app.ts';

type Client = ServedApp['client'];

const rounds = 11;

function under(work: string, value: number, limit: number, unit: string): Figure {
  return { work, reprise: amount(value, unit), target: `under ${amount(limit, unit)}`, isMet: value < limit };
}

async function fillLibrary(home: string, chains: number): Promise<void> {
  const archive = `${home}-archive`;
  writeArchive(archive, chains);
  await using app = await serveApp(home);
  const ms = await timed(async () => {
    const report = await app.client.exchange.import({ paths: [archive] });
    assert.deepEqual(report.failed, []);
    assert.equal(report.chains.added, chains);
    assert.equal(report.runs.added, chains * runsPerChain);
  });
  console.error(`Imported ${chains} chains and their runs in ${amount(ms / 1000, 's')}.`);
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
  const { runs } = await app.client.runs.list({ search: searches.common });
  async function open(id = ''): Promise<void> {
    await app.client.runs.get({ id });
    assert.equal(await app.countStoredSteps(id), stepNumbers.length);
  }
  return medianOf(rounds, () => timed(() => open(runs.pop()?.id)));
}

export const largeLibrary: Benchmark = async (folder, { chains }) => {
  const home = join(folder, 'library');
  await fillLibrary(home, chains);
  await using app = await serveApp(home);
  const { client } = app;
  const byTag = [await timeLists(client, { tag: tags.common }), await timeLists(client, { tag: tags.rare })];
  const bySearch = [
    await timeLists(client, { search: searches.common }),
    await timeLists(client, { search: searches.rare }),
  ];
  const opening = await timeOpeningRun(app);
  const screen = await timeToLibraryScreen(app.url);
  return [
    under(
      `A page of a list, of ${amount(chains, 'chains')} or their runs`,
      await timeLists(client),
      50,
      'ms',
    ),
    under('A tag filter', Math.max(...byTag), 50, 'ms'),
    under('A search', Math.max(...bySearch), 50, 'ms'),
    under('Opening a run', opening, 50, 'ms'),
    {
      ...under('The library screen', screen ?? 0, 1000, 'ms'),
      ...(screen === undefined && { reprise: 'Chromium is not installed', isMet: undefined }),
    },
  ];
};
