import { expect, it } from 'vitest';
import { checkFileSize, readDocument } from '../../../src/main/app/documents/index.ts';
import { sha256Of } from '../../../src/main/library/blobs.ts';
import { writeExtraction } from '../../../src/main/library/extractions.ts';
import { fixture } from '../../adapters/extract/support.ts';
import { testApp } from '../../support/app.ts';

const file = (name: string) => ({ name, bytes: fixture(name) });

it('reads a PDF by pages, and names those that are scans', async () => {
  const source = file('lease.pdf');
  const { text, warnings } = await readDocument(testApp(), source);
  expect(text).toMatch(/^--- page 1 ---\n.*£1,850.*--- page 2 ---\n\n--- page 3 ---\n.*watertight/s);
  expect(warnings).toEqual([{ code: 'pages-to-recognise', params: { pages: '2' } }]);
  expect(source.bytes).toEqual(fixture('lease.pdf'));
});

it.each([
  ['a PDF with a password', fixture('payroll.pdf'), 'document-locked'],
  ['half a PDF', fixture('lease.pdf').subarray(0, 30_000), 'document-damaged'],
  ['half a picture', fixture('orders.png').subarray(0, 1000), 'document-damaged'],
  ['a huge picture', Buffer.concat([fixture('orders.png')], 21 * 2 ** 20), 'picture-too-large'],
])('refuses %s', async (_what, bytes, code) => {
  await expect(readDocument(testApp(), { name: 'file', bytes })).rejects.toMatchObject({
    name: 'RepriseError',
    code,
  });
});

it('refuses a file by its size alone', () => {
  expect(() => checkFileSize(501 * 2 ** 20)).toThrow('500 MB');
});

it('gives a picture as a data URL, and its label to memory', async () => {
  expect(await readDocument(testApp(), file('orders.png'))).toMatchObject({
    text: '',
    memoryText: '[image: orders.png]',
    imageUrl: `data:image/png;base64,${fixture('orders.png').toString('base64')}`,
  });
});

it('extracts an unchanged file once, and keeps its markup for memory', async () => {
  const app = testApp();
  const first = await readDocument(app, file('letter.rtf'));
  expect(first.memoryText).toMatch(/^\{\\rtf1/);
  // A cancelled signal would stop any new extraction.
  expect(await readDocument(app, file('letter.rtf'), AbortSignal.abort())).toEqual(first);
});

it('reads anew what an older reader cached', async () => {
  const app = testApp();
  const source = file('lease.pdf');
  const old = { text: 'As it was read then', details: { kind: 'pdf', warnings: [] } };
  writeExtraction(app.library, { fileSha256: sha256Of(source.bytes), variant: '2 pdf ' }, old);
  expect((await readDocument(app, source)).text).toContain('watertight');
});

it('reads the same bytes anew under another encoding or kind', async () => {
  const app = testApp();
  const bytes = Buffer.from('<p>\xe9</p>', 'latin1');
  const textAs = async (name: string, encoding: string) =>
    (await readDocument(app, { name, bytes, encoding })).text;
  expect(await textAs('a.txt', 'cp1252')).toBe('<p>é</p>');
  expect(await textAs('a.txt', 'cp1251')).toBe('<p>й</p>');
  expect(await textAs('a.html', 'cp1251')).toBe('й');
});

it('can be cancelled while it reads', async () => {
  const control = new AbortController();
  const reading = readDocument(testApp(), file('lease.pdf'), control.signal);
  control.abort(new Error('Enough.'));
  await expect(reading).rejects.toThrow('Enough.');
});
