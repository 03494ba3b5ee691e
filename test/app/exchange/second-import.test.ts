// Imports where two things could be meant: files of one name, and chains that the library has met before.
import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { App } from '../../../src/main/app/app.ts';
import {
  editChain,
  exportChain,
  getChain,
  listChains,
  renameTags,
  tagChains,
} from '../../../src/main/app/chains/index.ts';
import { duplicateChain } from '../../../src/main/app/chains/versions.ts';
import { importAll } from '../../../src/main/app/exchange/import/index.ts';
import { inspectFiles, keepFiles } from '../../../src/main/app/files/index.ts';
import { sha256Of } from '../../../src/main/library/blobs.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { reportOf } from '../../support/bulk.ts';
import { repriseInProcess } from '../../support/cli.ts';
import { chainNamed, upload } from './support.ts';

const importing = (app: App, files: Record<string, unknown>) =>
  importAll(app, { uploads: Object.entries(files).map(([name, content]) => upload(name, content)) });

describe('an uploaded file', () => {
  const hashOf = (text: string) => sha256Of(Buffer.from(text));
  const both = { 'in/acme/data.txt': 'Acme', 'in/orion/data.txt': 'Orion' };
  const elsewhere = { 'in/orion/data.txt': 'Orion' };

  test.each([
    ['a relative path', { path: 'data.txt' }, both, 'same Acme', []],
    ['an absolute path', { path: '/home/ann/clients/acme/data.txt' }, both, 'same Acme', []],
    ['a path from Windows', { path: 'C:\\clients\\orion\\data.txt' }, both, 'same Orion', []],
    ['its hash', { path: '/tmp/data.txt', sha256: hashOf('Orion') }, both, 'same Orion', []],
    [
      'its path, though it has changed',
      { path: 'data.txt', sha256: hashOf('Old') },
      both,
      'changed Acme',
      [],
    ],
    [
      'lying beside the chain, with a note',
      { path: '/tmp/data.txt' },
      both,
      'same Acme',
      ['import-file-by-name'],
    ],
    ['no name in another folder', { path: 'data.txt' }, elsewhere, 'missing ', ['import-file-not-matched']],
    [
      'no name against a hash',
      { path: '/tmp/data.txt', sha256: hashOf('Old') },
      both,
      'missing ',
      ['import-file-not-matched'],
    ],
  ])('is matched by %s', async (_, entry, documents, expected, notes) => {
    const app = testApp();
    const report = await importing(app, {
      'in/acme/chain.json': chainNamed('Acme', { context_files: [entry] }),
      ...documents,
    });
    const { id } = report.chains[0]!;
    const { files } = await inspectFiles(app, id);
    expect(files.map(({ state, bytes }) => `${state} ${new TextDecoder().decode(bytes)}`)).toEqual([
      expected,
    ]);
    expect(report.notes.map(({ code }) => code)).toEqual(notes);
    keepFiles(app, id, files);
    expect((await inspectFiles(app, id)).files[0]!.state).not.toBe('changed');
  });

  test('that an equal chain has no use for is named', async () => {
    const chain = chainNamed('Review', { context_files: ['data.txt'] });
    const report = await importing(testApp(), {
      'in/acme/chain.json': chain,
      'in/orion/chain.json': chain,
      ...both,
    });
    expect(report.notes).toMatchObject([{ code: 'import-file-passed-over', source: 'in/orion/chain.json' }]);
  });
});

test('a second import brings only the tags that no import has brought', async () => {
  const app = testApp();
  const wrapped = (...tags: string[]) => ({ 'a.json': { chain: chainNamed('A'), tags } });
  const { id } = (await importing(app, wrapped('law', 'old'))).chains[0]!;
  renameTags(app, ['law'], 'legal');
  tagChains(app, [id], { remove: ['old'], add: ['mine'] });
  await importing(app, wrapped('Law', 'old', 'mine', 'new'));
  expect(getChain(app, id).tags).toEqual(['legal', 'mine', 'new']);
  tagChains(app, [id], { remove: ['new'] });
  await importing(app, wrapped('new'));
  expect(getChain(app, id).tags).toEqual(['legal', 'mine']);
});

test('the library knows its own exports, whatever has been renamed before or since', async () => {
  const app = testApp();
  const { id } = (await importing(app, { 'a.json': chainNamed('First') })).chains[0]!;
  editChain(app, id, { name: 'Second', tags: ['law'] });
  const copy = duplicateChain(app, id);
  expect((await importing(app, { 'a.json': exportChain(app, getChain(app, id)) })).chains).toMatchObject([
    { id, added: false },
  ]);

  const bundle = `${tempFolder()}/own.tar.gz`;
  for (const chain of [id, copy]) {
    await repriseInProcess(['export', chain, '--bundle', bundle], { home: app.home });
    editChain(app, chain, { name: 'Third', tags: ['legal'] });
    expect((await importAll(app, { paths: [bundle] })).chains).toMatchObject([{ id: chain, added: false }]);
  }
  expect(listChains(app).map(({ name, tags }) => `${name} ${tags.join()}`)).toEqual([
    'Third legal',
    'Third legal',
  ]);
});

test('a folder’s import names each .json that was meant for it and cannot be read', async () => {
  const text = JSON.stringify(chainNamed('A'), null, 2);
  const meant = {
    'comment.json': `// Ours\n${text}`,
    'empty.json': '',
    'fence.json': `\`\`\`json\n${text}\n\`\`\``,
    'list.json': `[${text}]`,
    'spaces.json': ' \n',
  };
  const files = {
    ...meant,
    'rows.json': '[1, 2]',
    'settings.json': '{}',
    'empty.txt': '',
    '._a.json': '\0\x05\x16\x07',
  };
  const uploads = Object.fromEntries(Object.entries(files).map(([name, content]) => [`in/${name}`, content]));
  for (const report of [
    await importAll(testApp(), { paths: [tempFolder(files)] }),
    await importing(testApp(), uploads),
  ])
    expect(report.failed.map(({ source }) => basename(source))).toEqual(Object.keys(meant));
});

test('a tag’s count leaves out the bin, and its undo outlasts a chain that is gone for good', async () => {
  const app = testApp();
  const client = await clientOf(app);
  const tagged = (name: string) => chainNamed(name, { tags: ['law'] });
  const [kept, binned] = (await importing(app, { 'a.json': tagged('A'), 'b.json': tagged('B') })).chains;
  await client.housekeeping.delete({ chains: [binned!.id] });
  const renamed = await repriseInProcess(['tags', 'rename', 'law', 'legal'], { home: app.home });
  expect(renamed.stdout).toBe('Changed 1 chain, and 1 in the bin.\n');
  const { ids, count } = await client.chains.tags.delete({ tag: 'legal' });
  expect(count).toBe(1);
  await reportOf(client.housekeeping.bin.empty(undefined));
  await client.chains.tags.apply({ ids, add: ['legal'] });
  expect(getChain(app, kept!.id).tags).toEqual(['legal']);
});
