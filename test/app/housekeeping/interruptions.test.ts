// Bulk work that meets another writer, a cancel, a kill or a full disk.
import { execFile, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import type { App } from '../../../src/main/app/app.ts';
import { listChains } from '../../../src/main/app/chains/index.ts';
import { attachFiles } from '../../../src/main/app/files/index.ts';
import { loadRun } from '../../../src/main/app/history/load.ts';
import {
  backUpLibrary,
  deleteItems,
  emptyBin,
  listBin,
  restoreItems,
  restoreLibrary,
} from '../../../src/main/app/housekeeping/index.ts';
import { becomeOwner } from '../../../src/main/library/runs/owner.ts';
import { packageFile } from '../../../src/main/package-files.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { reportOf, uploaded } from '../../support/bulk.ts';
import { startReprise } from '../../support/cli.ts';
import { addChain, addRun } from '../../support/library.ts';
import { appWithChain, llmStep, runToEnd } from '../../support/runs.ts';

const names = (app: App) => listChains(app, { sort: 'name' }).map(({ name }) => name);
const filesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder, { recursive: true }) : []);

/** Enough for a copy to take several steps. */
const addBulk = (app: App, megabytes = 20) => addRun(app, {}, randomBytes(megabytes * 2 ** 20));

describe('a restore', () => {
  it('lets nobody write from its safety copy to its end, and a run that starts meanwhile is kept', async () => {
    const { app, chain } = await appWithChain([llmStep(1, 'One')]);
    const { file } = await backUpLibrary(app);
    addBulk(app);
    const couldWrite: boolean[] = [];
    let running: ReturnType<typeof runToEnd> | undefined;
    await restoreLibrary(app.home, file, {
      onProgress(share) {
        if (share <= 0.3) return;
        couldWrite.push(app.library.writeIfFree(() => {}));
        running ??= runToEnd(app, { chain });
      },
    });
    expect(couldWrite.length).toBeGreaterThan(2);
    expect(couldWrite).not.toContain(true);
    expect(loadRun(app, (await running!).summary.id).answer).toBe('A scripted reply.');
  });

  it('is refused for work that began while the backup was being checked', async () => {
    const app = testApp();
    const { file } = await backUpLibrary(app, { to: tempFolder() });
    let owner: ReturnType<typeof becomeOwner> | undefined;
    const restoring = restoreLibrary(app.home, file, { onProgress: () => (owner ??= becomeOwner(app.home)) });
    await expect(restoring).rejects.toMatchObject({ code: 'restore-while-running' });
    owner!.release();
  });

  it.each([0.1, 0.4, 0.7])('changes nothing and leaves nothing if cancelled at %d', async (at) => {
    const app = testApp();
    addBulk(app);
    const { file } = await backUpLibrary(app, { to: tempFolder() });
    await addChain(app, 'New');
    const stopper = new AbortController();
    const watch = { signal: stopper.signal, onProgress: (share: number) => share > at && stopper.abort() };
    await expect(restoreLibrary(app.home, file, watch)).rejects.toMatchObject({ name: 'AbortError' });
    await addChain(app, 'After');
    expect(names(app)).toEqual(['After', 'New']);
    expect([...filesIn(join(app.home, 'scratch')), ...filesIn(join(app.home, 'backups'))]).toEqual([]);
  });

  it('names an upload that is no backup by its own name', async () => {
    const client = await clientOf(testApp());
    const source = await uploaded(client, new File(['hello'], 'notes.db'));
    await expect(reportOf(client.housekeeping.restore(source))).rejects.toMatchObject({
      data: { code: 'backup-invalid', params: { file: 'notes.db' } },
    });
  });
});

describe('what a killed process leaves', () => {
  it.each(['restore', 'backup'])('of a %s is removed by the next', async (command) => {
    const app = testApp();
    addBulk(app, 60);
    const { file } = await backUpLibrary(app, { to: tempFolder() });
    await app.close();
    const target = tempFolder();
    const { child, ended } = startReprise([command, command === 'restore' ? file : target], app);
    const partials = () => [...filesIn(target), ...filesIn(join(app.home, 'backups'))];
    while (partials().length === 0 && child.exitCode === null) await new Promise(setImmediate);
    child.kill('SIGKILL');
    await ended;
    expect(partials().join()).toContain('.partial');
    await expect
      .poll(async () => {
        await testApp({ home: app.home }).close();
        return [...partials(), ...filesIn(join(app.home, 'scratch'))];
      })
      .toEqual([]);
  });
});

describe('emptying the bin', () => {
  it('lets others write as it goes, spares what they take out, and can be cancelled and finished', async () => {
    const app = testApp();
    const runs = app.library.write(() => Array.from({ length: 800 }, () => addRun(app, { deletedAt: 1 })));
    const other = testApp({ home: app.home });
    const stopper = new AbortController();
    const onProgress = () => stopper.abort();
    await expect(emptyBin(app, undefined, { signal: stopper.signal, onProgress })).rejects.toThrow();
    const left = listBin(app).runs.map(({ id }) => id);
    expect(left.length).toBeLessThan(runs.length);
    let spared: string[] | undefined;
    const takeRestOut = () => (spared ??= restoreItems(other, { chains: [], runs: left }).runs);
    const emptied = await emptyBin(app, undefined, { onProgress: takeRestOut });
    expect(spared!.length).toBeGreaterThan(0);
    expect(emptied.runs + spared!.length).toBe(left.length);
    expect(spared!.map((id) => loadRun(app, id).setup.inputs.input)).toEqual(spared!.map(() => 'Task'));
  });

  const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0;

  it.skipIf(!canMount)('works on a disk with no room at all, and gives room back', async () => {
    const app = testApp();
    for (const name of ['Old', 'Kept'])
      await attachFiles(app, await addChain(app, name), [{ name: 'a.bin', bytes: randomBytes(12_000_000) }]);
    app.library.write(() => Array.from({ length: 600 }, (_, at) => addRun(app, {}, Buffer.from(`${at}`))));
    deleteItems(app, {
      chains: [],
      runs: app.library.sqlite.prepare('select id from runs').pluck().all() as any,
    });
    await app.close();
    const script = `
      mount -t tmpfs -o size=64m none "$DISK" && cp -r "$FROM" "$DISK/home" || exit
      cat /dev/zero > "$DISK/filler" 2>/dev/null
      reprise() { "$NODE" "$BIN" --home "$DISK/home" --json "$@"; }
      reprise delete Old && reprise bin empty && head -c 5000000 /dev/zero > "$DISK/more" && reprise list`;
    const env = {
      DISK: tempFolder(),
      FROM: app.home,
      NODE: process.execPath,
      BIN: packageFile('bin', 'reprise.js'),
    };
    const { stdout } = await promisify(execFile)('unshare', ['-rm', 'sh', '-c', script], {
      env: { ...process.env, ...env },
    });
    const [, emptied, listed] = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(emptied).toMatchObject({ chains: 1, runs: 600 });
    expect(listed).toMatchObject([{ name: 'Kept' }]);
  });
});
