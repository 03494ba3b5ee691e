import { mkdirSync, renameSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readDocument } from '../../../src/main/app/documents/index.ts';
import { openSavedFile } from '../../../src/main/app/files/view.ts';
import { exportChain, findChain, getChain, saveChain } from '../../../src/main/app/chains/index.ts';
import {
  adoptStoredCopy,
  approveFile,
  attachFiles,
  detachFiles,
  fileChanges,
  inspectFiles,
  keepFiles,
  relinkFile,
  storedFiles,
  type FileOptions,
} from '../../../src/main/app/files/index.ts';
import { withdrawApprovals } from '../../../src/main/library/approvals.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { chainFolder } from '../../support/library.ts';

const onWindows = process.platform === 'win32';

async function imported(listed: (root: string) => unknown[], files: Record<string, string | Uint8Array>) {
  const app = testApp();
  const { root, path, text: empty } = chainFolder([], files);
  const text = empty.replace('[]', JSON.stringify(listed(root)));
  const { id } = await saveChain(app, { text, path });
  async function look(options?: FileOptions) {
    const { files, findings } = await inspectFiles(app, id, options);
    return [
      ...files.map(({ state, bytes }) => `${state}: ${bytes ? Buffer.from(bytes).toString() : '-'}`),
      ...findings.map(({ severity, code }) => `${severity} ${code}`),
    ];
  }
  const run = async (options?: FileOptions) =>
    keepFiles(app, id, (await inspectFiles(app, id, options)).files);
  return { app, id, root, text, look, run };
}

const report = () =>
  imported(() => ['data/q.txt'], { 'chain/data/q.txt': 'one\ntwo', 'other/q.txt': 'other' });
const reportFile = (root: string) => join(root, 'chain/data/q.txt');

describe('the states of a file', () => {
  it('notices an edit of the same size and time, until a run stores it', async () => {
    const { app, id, root, look, run } = await report();
    expect(await look()).toEqual(['same: one\ntwo']);
    const { atime, mtime } = statSync(reportFile(root));
    writeFileSync(reportFile(root), 'one\nsix');
    utimesSync(reportFile(root), atime, mtime);
    expect(await look()).toEqual(['changed: one\nsix', 'warning file-changed']);
    expect(await look({ storedFiles: true })).toEqual(['changed: one\ntwo', 'note file-from-stored-copy']);
    expect(await fileChanges(app, id, 'q.txt')).toMatchObject({
      added: 1,
      removed: 1,
      hunks: [{ lines: [' one', '-two', '+six'] }],
    });
    await run();
    expect(await look()).toEqual(['same: one\nsix']);
  });

  it.each([{ sha256: 'ab'.repeat(32) }, { size_bytes: 99 }])(
    'calls a file changed that is not what the chain describes: %j',
    async (described) => {
      const { look, run } = await imported(() => [{ path: 'q.txt', ...described }], { 'chain/q.txt': 'x' });
      expect(await look()).toEqual(['changed: x', 'warning file-changed']);
      await run();
      expect(await look()).toEqual(['same: x']);
    },
  );

  it('blocks on a missing file until the stored copy is chosen, once or for good', async () => {
    const { app, id, root, look } = await report();
    rmSync(reportFile(root));
    expect(await look()).toEqual(['missing: -', 'blocker file-missing-copy-kept']);
    expect(await look({ storedFiles: ['q.txt'] })).toEqual([
      'missing: one\ntwo',
      'note file-from-stored-copy',
    ]);
    adoptStoredCopy(app, id, 'q.txt');
    expect(await look()).toEqual(['same: one\ntwo']);
  });

  it('keeps the name of a relinked file, and still compares its content', async () => {
    const { app, id, root, look } = await report();
    renameSync(reportFile(root), join(root, 'moved.txt'));
    await relinkFile(app, id, 'q.txt', { path: join(root, 'moved.txt') });
    expect((await inspectFiles(app, id)).files).toMatchObject([{ name: 'q.txt', state: 'same' }]);
    await relinkFile(app, id, 'q.txt', { path: join(root, 'other/q.txt') });
    expect(await look()).toEqual(['changed: other', 'warning file-changed']);
  });

  it('finds the files again when the chain is imported from where its folder moved', async () => {
    const { app, root, text, look } = await report();
    renameSync(join(root, 'chain'), join(root, 'moved'));
    await saveChain(app, { text, path: join(root, 'moved/chain.json') });
    expect(await look()).toEqual(['same: one\ntwo']);
  });

  it('takes the files beside whichever copy of the chain file is named', async () => {
    const { app, root, text, look } = await report();
    const other = tempFolder({ 'chain.json': text, 'data/q.txt': 'next quarter' });
    await saveChain(app, { text, path: join(other, 'chain.json') });
    expect(await look()).toEqual(['same: one\ntwo']);
    await findChain(app, join(other, 'chain.json'));
    expect(await look()).toEqual(['changed: next quarter', 'warning file-changed']);
    writeFileSync(join(root, 'chain/chain.json'), text);
    await findChain(app, join(root, 'chain/chain.json'));
    expect(await look()).toEqual(['same: one\ntwo']);
  });

  it('names the cause when a folder has taken the place of the file', async () => {
    const { root, look } = await report();
    rmSync(reportFile(root));
    mkdirSync(reportFile(root));
    expect(await look()).toEqual(['missing: -', 'blocker file-not-a-file']);
  });

  it('reads paths that were written on Windows', async () => {
    const { app, id } = await imported(() => ['data\\q.txt', 'Q:\\Мария\\акт.docx'], {
      'chain/data/q.txt': 'x',
    });
    expect((await inspectFiles(app, id)).files).toMatchObject([
      { name: 'q.txt', state: 'same' },
      { name: 'акт.docx', path: 'Q:\\Мария\\акт.docx', state: 'missing' },
    ]);
  });
});

describe('approval', () => {
  const files = { 'private.txt': 'private', 'chain/.hidden/a.txt': 'private', 'chain/.env': 'private' };

  it.each(['../private.txt', '.hidden/a.txt', '.env', 'ROOT/private.txt'])(
    'neither reads nor copies %s before it is approved',
    async (path) => {
      const { app, id, look } = await imported((root) => [path.replace('ROOT', root)], files);
      const name = path.split('/').at(-1)!;
      expect(await look()).toEqual(['unapproved: -', 'blocker file-unapproved']);
      expect(storedFiles(app, id)).toEqual([]);
      await expect((await clientOf(app)).viewer.open({ chainId: id, name })).rejects.toThrow('not approved');
      expect(await look({ trust: true })).toEqual(['same: private']);
      approveFile(app, id, name);
      expect(await look()).toEqual(['same: private']);
      withdrawApprovals(app.library, id);
      expect((await look())[0]).toBe('unapproved: -');
    },
  );

  it.skipIf(onWindows)(
    'is needed for a link that leads out, and lapses when the link is turned',
    async () => {
      const { app, id, root, look } = await report();
      const linkTo = (target: string) => {
        rmSync(reportFile(root));
        symlinkSync(join(root, target), reportFile(root));
      };
      linkTo('other/q.txt');
      expect((await look())[0]).toBe('unapproved: -');
      approveFile(app, id, 'q.txt');
      expect((await look())[0]).toBe('changed: other');
      writeFileSync(join(root, 'third.txt'), 'third');
      linkTo('third.txt');
      expect((await look())[0]).toBe('unapproved: -');
    },
  );

  it('is implied by attaching a file', async () => {
    const { app, id, root, look } = await imported(() => [], files);
    await attachFiles(app, id, [{ path: join(root, 'chain/.env') }]);
    expect(await look()).toEqual(['same: private']);
  });
});

describe('attaching', () => {
  it('compares names in NFC and keeps their spelling', async () => {
    const name = 'Отчёт за май 50% #1.txt';
    const { app, id, look } = await imported(() => [name], { [`chain/${name.normalize('NFD')}`]: 'old' });
    expect(await look()).toEqual(['same: old']);
    await attachFiles(app, id, [{ name: name.normalize('NFD'), bytes: Buffer.from('new') }]);
    expect((await inspectFiles(app, id)).files).toMatchObject([{ name: name.normalize('NFD'), path: null }]);
    detachFiles(app, id, [name]);
    expect(await look()).toEqual([]);
  });

  it('attaches nothing if one file cannot be read', async () => {
    const { app, id, root, look } = await report();
    const given = [{ path: join(root, 'other/q.txt') }, { path: join(root, 'none.txt') }];
    await expect(attachFiles(app, id, given)).rejects.toThrow('none.txt');
    expect(await look()).toEqual(['same: one\ntwo']);
  });

  it('exports the new file beside the old entry as it was written', async () => {
    const { app, id, root } = await imported(() => [{ path: 'a.txt', mime_type: 'text/plain' }], {
      'b.txt': 'bb',
    });
    await attachFiles(app, id, [{ path: join(root, 'b.txt') }]);
    expect(JSON.parse(exportChain(app, getChain(app, id))).metadata.care.context_files).toMatchObject([
      { path: 'a.txt', mime_type: 'text/plain' },
      { path: join(root, 'b.txt'), size_bytes: 2 },
    ]);
  });

  it('reads an upload in the chosen encoding, and refuses an unknown one', async () => {
    const { app, id: chainId } = await imported(() => [], {});
    const { files } = await clientOf(app);
    await files.attach({ chainId, files: [{ file: new File([new Uint8Array([0xc4, 0xe0])], 'a.txt') }] });
    await files.chooseEncoding({ chainId, name: 'a.txt', encoding: 'koi8-r' });
    expect((await readDocument(app, await openSavedFile(app, chainId, 'a.txt'))).text).toBe('дЮ');
    await expect(files.chooseEncoding({ chainId, name: 'a.txt', encoding: 'klingon' })).rejects.toThrow(
      'klingon',
    );
  });
});

describe('the files of one run', () => {
  it('replace their namesakes, and are not kept as the stored copies', async () => {
    const { root, look, run } = await report();
    const extra = [{ path: join(root, 'other/q.txt') }];
    expect(await look({ extra })).toEqual(['same: other']);
    await run({ extra });
    expect(await look()).toEqual(['same: one\ntwo']);
    expect(await look({ savedFiles: false })).toEqual([]);
    expect(await look({ savedFiles: false, extra: [{ path: join(root, 'none') }] })).toEqual([
      'missing: -',
      'blocker file-missing',
    ]);
  });

  it('use the later of two with one name, and say so', async () => {
    const { look } = await imported(() => ['a/x.txt', 'b/x.txt'], {
      'chain/a/x.txt': 'a',
      'chain/b/x.txt': 'b',
    });
    expect(await look()).toEqual(['same: b', 'warning file-name-repeated']);
  });
});
