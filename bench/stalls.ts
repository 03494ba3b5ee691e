// How long bulk work holds the app's thread, which in Electron is the window's, and how much memory it takes.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ProgressUpdate } from '../src/main/app/streams.ts';
import type { Download } from '../src/main/app/transfers.ts';
import { openLibrary } from '../src/main/library/library.ts';
import { runsPerChain, writeArchive } from './archive.ts';
import { memoryLine, task } from './chains.ts';
import { amount, timed, type Benchmark, type Figure } from './figures.ts';
import { serveApp, type ServedApp } from './served-app.ts';

type Client = ServedApp['client'];

/** Each piece of work has a new process, so that the peak is its own. */
async function strainOf(
  work: string,
  home: string,
  act: (client: Client) => Promise<unknown>,
): Promise<Figure> {
  await using app = await serveApp(home, undefined, { isProbed: true });
  await app.strain();
  const ms = await timed(() => act(app.client));
  const { stallMs, busyMs, peakMegabytes } = await app.strain();
  const reprise = `${amount(stallMs, 'ms')} held (${amount(busyMs, 'ms')} busy), ${amount(peakMegabytes, 'MB')}, in ${amount(ms / 1000, 's')}`;
  console.error(`${work}: ${reprise}`);
  return { work, reprise, target: 'under 100 ms and 500 MB', isMet: stallMs < 100 && peakMegabytes < 500 };
}

async function reportOf<Report>(
  updates: Promise<AsyncIterable<ProgressUpdate<unknown, Report>>>,
): Promise<Report> {
  const report = (await Array.fromAsync(await updates)).at(-1)?.report;
  assert.ok(report);
  return report;
}

async function save(
  { exchange: { transfers } }: Client,
  { id, sizeBytes }: Download,
  path: string,
): Promise<void> {
  for (let offset = 0; offset < sizeBytes;) {
    const piece = await transfers.read({ id, offset });
    appendFileSync(path, await piece.bytes());
    offset += piece.size;
  }
  await transfers.end({ id });
}

async function imported(home: string, path: string): Promise<string[]> {
  await using app = await serveApp(home);
  assert.deepEqual((await app.client.exchange.import({ paths: [path] })).failed, []);
  return await app.client.chains.ids({});
}

function chainFile(folder: string, steps: number): string {
  const path = join(folder, `line-${steps}.json`);
  writeFileSync(path, JSON.stringify(memoryLine(steps)));
  return path;
}

async function* lockedOut(folder: string): AsyncGenerator<Figure> {
  const home = join(folder, 'locked');
  const ids = await imported(home, chainFile(folder, 1));
  yield strainOf(
    'Starring a chain while another process holds the write lock for 3 s',
    home,
    async (client) => {
      const other = openLibrary(home);
      other.sqlite.exec('begin immediate');
      const starring = client.chains.favourite({ ids, isFavourite: true });
      await sleep(3000);
      other.close();
      await starring;
    },
  );
}

async function* manyRuns(folder: string, runs: number): AsyncGenerator<Figure> {
  const [home, second, bundle] = [join(folder, 'runs'), join(folder, 'second'), join(folder, 'runs.tar.gz')];
  writeArchive(join(folder, 'archive'), runs / runsPerChain);
  const chainIds = await imported(home, join(folder, 'archive'));
  const many = amount(runs, 'runs');
  yield strainOf(`Exporting a bundle of ${many}`, home, async (client) =>
    save(client, await reportOf(client.exchange.bundle({ chainIds, withRuns: true })), bundle),
  );
  yield strainOf('Importing that bundle', second, async (client) =>
    assert.equal((await client.exchange.import({ paths: [bundle] })).runs.added, runs),
  );
  yield strainOf(`Deleting ${many} and emptying the bin`, home, async (client) => {
    await client.housekeeping.delete({ chains: chainIds, withRuns: true });
    assert.equal((await reportOf(client.housekeeping.bin.empty())).runs, runs);
  });
}

function fileOf(path: string, start: string, megabytes: number, megabyte: () => Buffer): string {
  writeFileSync(path, start);
  for (let written = 0; written < megabytes; written++) appendFileSync(path, megabyte());
  return path;
}

async function* largeFiles(folder: string, megabytes: number): AsyncGenerator<Figure> {
  const home = join(folder, 'files');
  const [chainId = ''] = await imported(home, chainFile(folder, 1));
  const size = amount(megabytes, 'MB');
  const text = fileOf(join(folder, 'log.txt'), '', 400, () => Buffer.alloc(1e6, 'A line of a log.\n'));
  yield strainOf('Refusing 400 MB of text', home, (client) =>
    assert.rejects(client.files.attach({ chainId, files: [{ path: text }] }), /million characters/),
  );
  // Only its first bytes are a workbook's, which is all that attaching and bundling look at.
  const book = fileOf(join(folder, 'book.xlsx'), 'PK\x03\x04', megabytes, () => randomBytes(1e6));
  yield strainOf(`Attaching a workbook of ${size}`, home, (client) =>
    client.files.attach({ chainId, files: [{ path: book }] }),
  );
  yield strainOf('Bundling it', home, async (client) =>
    save(
      client,
      await reportOf(client.exchange.bundle({ chainIds: [chainId] })),
      join(folder, 'book.tar.gz'),
    ),
  );
  yield strainOf('Importing that bundle', join(folder, 'third'), async (client) =>
    assert.equal((await client.exchange.import({ paths: [join(folder, 'book.tar.gz')] })).chains.added, 1),
  );
  yield strainOf(`Backing up a library of ${size}`, home, (client) => reportOf(client.housekeeping.backUp()));
  const [backup = ''] = readdirSync(join(home, 'backups'));
  yield strainOf('Restoring it', home, async (client) => {
    await reportOf(client.housekeeping.restore({ path: join(home, 'backups', backup) }));
    await client.chains.favourite({ ids: [chainId], isFavourite: true });
  });
  yield strainOf('Emptying a bin that holds the workbook', home, async (client) => {
    await client.housekeeping.delete({ chains: [chainId] });
    assert.ok((await reportOf(client.housekeeping.bin.empty())).freedBytes > megabytes * 0.9e6);
  });
}

async function* longRuns(folder: string, steps: number): AsyncGenerator<Figure> {
  const home = join(folder, 'long');
  const [chain = ''] = await imported(home, chainFile(folder, steps));
  async function runOnce(input: string): Promise<string> {
    await using app = await serveApp(home);
    const start = await app.client.runs.start({ request: { chain, input, force: true } });
    assert.ok(start.started);
    assert.equal(await app.countStoredSteps(start.id), steps);
    return start.id;
  }
  const [id, second] = [await runOnce(task), await runOnce('Review the year.')];
  yield strainOf(`Opening a run of ${amount(steps, 'steps')}`, home, async (client) => {
    await client.runs.get({ id });
    await Array.fromAsync(await client.runs.events({ id }));
  });
  yield strainOf('Exporting it as JSON and as HTML', home, async (client) => {
    for (const format of ['json', 'html'] as const)
      await save(
        client,
        await client.runs.export({ id, format, language: 'en' }),
        join(folder, `run.${format}`),
      );
  });
  yield strainOf('Comparing two such runs', home, async (client) =>
    assert.equal((await client.runs.compare({ first: id, second })).steps.length, steps),
  );
}

/** `--chains` scales all the sizes: the default of 10,000 gives the full ones. */
export const stalls: Benchmark = async (folder, { chains }) => {
  const scaled = (full: number): number => Math.ceil((full * chains) / 100_000) * 10;
  const parts = [
    lockedOut(folder),
    manyRuns(folder, scaled(20_000)),
    largeFiles(folder, scaled(400)),
    longRuns(folder, scaled(10_000)),
  ];
  const figures: Figure[] = [];
  for (const part of parts) figures.push(...(await Array.fromAsync(part)));
  return figures;
};
