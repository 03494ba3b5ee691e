import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { chainSummary, listChains, listTags } from '../../../src/main/app/chains/index.ts';
import { attachFiles, storedFiles } from '../../../src/main/app/files/index.ts';
import {
  backUpLibrary,
  deleteItems,
  emptyBin,
  findInBin,
  listBin,
  restoreItems,
  restoreLibrary,
  storageReport,
} from '../../../src/main/app/housekeeping/index.ts';
import { blobSize, sha256Of } from '../../../src/main/library/blobs.ts';
import { readExtraction, writeExtraction } from '../../../src/main/library/extractions.ts';
import { becomeOwner } from '../../../src/main/library/runs/owner.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { downloaded, reportOf, uploaded } from '../../support/bulk.ts';
import { addChain, addRun } from '../../support/library.ts';

const names = (app) => listChains(app, { sort: 'name' }).map(({ name }) => name);

function addLiveRun(app) {
  const owner = becomeOwner(app.home);
  onTestFinished(() => owner.release());
  return addRun(app, { status: 'running', owner: owner.id });
}

describe('the bin', () => {
  it('hides a chain and its runs, and undoes exactly that', async () => {
    const app = testApp();
    const id = await addChain(app, 'Plan', { tags: ['a'] });
    const kept = addRun(app, { chainId: id });
    const earlier = addRun(app, { chainId: id, deletedAt: 1 });
    const moved = deleteItems(app, { chains: [id], runs: [] }, { withRuns: true });
    expect(moved).toEqual({ chains: [id], runs: [kept] });
    expect([names(app), listTags(app), listBin(app).totals]).toEqual([[], [], { chains: 1, runs: 2 }]);
    expect(restoreItems(app, findInBin(app, ['plan']))).toEqual(moved);
    expect(chainSummary(app, id)).toMatchObject({ tags: ['a'], runCount: 1 });
    expect(listBin(app).runs).toMatchObject([{ id: earlier }]);
  });

  it('refuses a run that is still going', () => {
    const app = testApp();
    expect(() => deleteItems(app, { chains: [], runs: [addLiveRun(app)] })).toThrow('still going');
  });

  it('frees a file only when nothing uses it any more, and gives the space back', async () => {
    const app = testApp();
    const bytes = randomBytes(9_000_000);
    const id = await addChain(app, 'Plan');
    await attachFiles(app, id, [{ name: 'big.bin', bytes }]);
    const run = addRun(app, { chainId: id }, bytes);
    const key = { fileSha256: sha256Of(bytes), variant: '' };
    writeExtraction(app.library, key, { text: 'its text', details: null });
    const workspace = join(app.home, 'workspaces', run);
    mkdirSync(workspace, { recursive: true });
    expect(storageReport(app)).toMatchObject({
      chains: 1,
      runs: 1,
      bytes: { files: 9_000_000, extractedText: 8 },
    });

    deleteItems(app, { chains: [id], runs: [] });
    expect(await emptyBin(app)).toMatchObject({ chains: 1, runs: 0 });
    expect(blobSize(app.library, key.fileSha256)).toBe(9_000_000);
    expect(readExtraction(app.library, key)?.text).toBe('its text');

    deleteItems(app, { chains: [], runs: [run] });
    expect((await emptyBin(app)).freedBytes).toBeGreaterThan(8_900_000);
    expect(readExtraction(app.library, key)).toBeUndefined();
    expect(existsSync(workspace)).toBe(false);
    expect(storageReport(app).bytes.total).toBeLessThan(500_000);
    expect(app.library.sqlite.pragma('foreign_key_check')).toEqual([]);
  });

  it('empties only what was chosen and is in the bin', async () => {
    const app = testApp();
    const [a, b, c] = [await addChain(app, 'A'), await addChain(app, 'B'), await addChain(app, 'C')];
    deleteItems(app, { chains: [a, b], runs: [] });
    await emptyBin(app, { chains: [a, c], runs: [] });
    expect([names(app), listBin(app).chains.map(({ id }) => id)]).toEqual([['C'], [b]]);
  });
});

describe('backup', () => {
  it('takes one moment of a library that is being written to', async () => {
    const app = testApp();
    const bytes = randomBytes(30_000_000);
    const id = await addChain(app, 'Plan');
    await attachFiles(app, id, [{ name: 'big.bin', bytes }]);
    const writer = testApp({ home: app.home });
    let file: string | undefined;
    const backingUp = backUpLibrary(app, { to: tempFolder() }).then((made) => (file = made.file));
    while (!file) {
      addRun(writer);
      await Promise.race([backingUp, new Promise(setImmediate)]);
    }
    const home = tempFolder();
    await restoreLibrary(home, file);
    expect(sha256Of(storedFiles(testApp({ home }), id)[0]!.bytes)).toBe(sha256Of(bytes));
    expect(readdirSync(join(file, '..'))).toHaveLength(1);
  });

  it('is restored under an open app, and the replaced library is kept', async () => {
    const app = testApp();
    await addChain(app, 'Old');
    const client = await clientOf(app);
    const file = await downloaded(client, await reportOf(client.housekeeping.downloadBackup()));
    await addChain(app, 'New');
    const { previous } = await reportOf(client.housekeeping.restore(await uploaded(client, file)));
    expect(names(app)).toEqual(['Old']);
    await addChain(app, 'After');
    expect(listChains(app, { search: 'after' })).toHaveLength(1);
    await restoreLibrary(app.home, previous);
    expect(names(app)).toEqual(['New', 'Old']);
  });

  it('waits for another writer before it restores', async () => {
    const app = testApp();
    const { file } = await backUpLibrary(app);
    await addChain(app, 'New');
    app.library.sqlite.exec('begin immediate');
    setTimeout(() => app.library.sqlite.exec('commit'), 500);
    await restoreLibrary(app.home, file);
    expect(names(app)).toEqual([]);
  });

  it('brings a damaged library back, and keeps the damaged file', async () => {
    const app = testApp();
    await addChain(app, 'Plan');
    const { file } = await backUpLibrary(app);
    await app.close();
    writeFileSync(join(app.home, 'library.db'), 'not a database at all');
    const { previous } = await restoreLibrary(app.home, file);
    expect(readFileSync(previous, 'utf8')).toBe('not a database at all');
    expect(names(testApp({ home: app.home }))).toEqual(['Plan']);
  });

  it('refuses what is no sound backup, and changes nothing', async () => {
    const app = testApp();
    await addChain(app, 'Plan');
    const whole = readFileSync((await backUpLibrary(app)).file);
    const folder = tempFolder({ empty: '', text: 'hello '.repeat(999), cut: whole.subarray(0, 20_000) });
    for (const name of ['empty', 'text', 'cut'])
      await expect(restoreLibrary(app.home, join(folder, name))).rejects.toMatchObject({
        code: 'backup-invalid',
      });
    await expect(restoreLibrary(app.home, join(folder, 'none'))).rejects.toMatchObject({
      code: 'backup-unreadable',
    });
    expect(names(app)).toEqual(['Plan']);
  });

  it('is not restored over a live run, nor written over a file', async () => {
    const app = testApp();
    const { file } = await backUpLibrary(app);
    addLiveRun(app);
    await expect(restoreLibrary(app.home, file)).rejects.toMatchObject({ code: 'restore-while-running' });
    await expect(backUpLibrary(app, { to: file })).rejects.toMatchObject({ code: 'backup-exists' });
    await expect(
      backUpLibrary(app, { to: join(app.home, 'library.db'), overwrite: true }),
    ).rejects.toMatchObject({
      code: 'backup-onto-library',
    });
  });
});
