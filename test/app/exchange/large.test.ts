// Files and bundles that are too large to be handled whole, or on the app's own thread.
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { getChain, listChains } from '../../../src/main/app/chains/index.ts';
import { exportBundle } from '../../../src/main/app/exchange/export-bundle.ts';
import { attachFiles, storedFiles } from '../../../src/main/app/files/index.ts';
import { storageReport } from '../../../src/main/app/housekeeping/index.ts';
import { sha256Of } from '../../../src/main/library/blobs.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { downloaded, reportOf } from '../../support/bulk.ts';
import { addChain } from '../../support/library.ts';
import { appWithChain, llmStep, runToEnd } from '../../support/runs.ts';

const hashes = (files: { name: string; bytes: Uint8Array }[]) =>
  Object.fromEntries(files.map(({ name, bytes }) => [name, sha256Of(bytes)]));

it('carries large files and runs through threads and pieces into another library', async () => {
  const { app, chain } = await appWithChain([llmStep(1, 'One')]);
  await runToEnd(app, { chain });
  const [book, text] = [randomBytes(9_000_000), Buffer.from(`a${'я'.repeat(5_000_000)}`)];
  const path = join(tempFolder({ 'book.xlsx': book }), 'book.xlsx');
  await attachFiles(app, chain, [{ path }, { name: 'long.txt', bytes: text }]);
  expect(statSync(join(app.home, 'library.db-wal')).size).toBeLessThan(1e6);
  expect(storageReport(app).bytes.files).toBeLessThan(9_200_000);

  const client = await clientOf(app);
  const file = await downloaded(
    client,
    await reportOf(client.exchange.bundle({ chainIds: [chain], withRuns: true })),
  );
  const other = testApp();
  const { chains, runs } = await (
    await clientOf(other)
  ).exchange.import({ files: [{ path: file.name, file }] });
  expect([file.name, runs.added]).toEqual(['Digest.tar.gz', 1]);
  expect(hashes(storedFiles(other, chains.firstId!))).toEqual({
    'book.xlsx': sha256Of(book),
    'long.txt': sha256Of(text),
  });
  for (const { home } of [app, other]) expect(readdirSync(join(home, 'scratch'))).toEqual([]);
});

it('refuses a text that no run could read before it stores any of it', async () => {
  const app = testApp();
  const id = await addChain(app, 'Plan');
  const path = join(tempFolder({ 'log.txt': 'A line of a log.\n'.repeat(20_000) }), 'log.txt');
  truncateSync(path, 400e6);
  await expect(attachFiles(app, id, [{ path }])).rejects.toThrow(/log\.txt.*100 million characters/);
  expect(listChains(app)[0]!.files).toEqual([]);
});

it.each<[string, (stop: AbortController, path: string) => void, object]>([
  ['is cancelled', (stop) => stop.abort(), { name: 'AbortError' }],
  ['meets a file that changes', (_, path) => writeFileSync(path, 'Other'), { code: 'file-not-read' }],
])('keeps the earlier bundle if an export %s', async (_, disturb, error) => {
  const app = testApp();
  const id = await addChain(app, 'Plan');
  const file = join(tempFolder({ 'a.txt': 'Text' }), 'a.txt');
  await attachFiles(app, id, [{ path: file }]);
  const folder = tempFolder({ 'plan.tgz': 'Earlier' });
  const stop = new AbortController();
  const watch = { signal: stop.signal, onProgress: () => disturb(stop, file) };
  const path = join(folder, 'plan.tgz');
  await expect(exportBundle(app, [getChain(app, id)], { path }, watch)).rejects.toMatchObject(error);
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['plan.tgz'], 'Earlier']);
});

it('stops a thread that waits for the lock when its caller leaves', async () => {
  const app = testApp();
  const id = await addChain(app, 'Plan');
  const path = join(tempFolder({ 'a.pdf': randomBytes(3_000_000) }), 'a.pdf');
  testApp({ home: app.home }).library.sqlite.exec('begin immediate');
  const attaching = attachFiles(app, id, [{ path }], { signal: AbortSignal.timeout(200) });
  await expect(attaching).rejects.toMatchObject({ name: 'TimeoutError' });
  expect(app.bulkWork.size).toBe(0);
});
