import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { saveChain } from '../../../src/main/app/chains/index.ts';
import { blocksOf, findInText } from '../../../src/main/app/viewer/text.ts';
import { clientOf, testApp } from '../../support/app.ts';
import { pdfOf, print } from '../../support/pdf.ts';

it('cuts any text into blocks that lose nothing and split no character', async () => {
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom('a', '😀', ' ', '\n'), fc.nat(7000))), (runs) => {
      const text = runs.map(([sign, count]) => sign.repeat(count)).join('');
      const pieces = blocksOf({ text, places: [] }).map(({ start, end }) => text.slice(start, end));
      expect(pieces.join('')).toBe(text);
      expect(pieces.every((piece) => piece.isWellFormed() && piece.length <= 6000)).toBe(true);
    }),
    { numRuns: 30 },
  );
});

it('finds words as they are typed, and takes no sign for a pattern', () => {
  const text = 'Счёт «Альфа»\n  −20 (net) a.b axb';
  const found = (query: string) =>
    findInText(text, query).matches.map(({ start, end }) => text.slice(start, end));
  expect(found('счет "альфа" -20 (')).toEqual(['Счёт «Альфа»\n  −20 (']);
  expect(found('a.b')).toEqual(['a.b']);
  expect(found(' ')).toEqual([]);
  expect(findInText('a'.repeat(10_001), 'a').hasMore).toBe(true);
});

it('serves the pages of a mail’s attachment, and lets the document go when its listener leaves', async () => {
  const app = testApp();
  const { files, viewer } = await clientOf(app);
  const { id: chainId } = await saveChain(app, {
    text: JSON.stringify({ steps: [{ number: 1, title: 'A', aim: 'a' }] }),
  });
  const pdf = pdfOf([{ draws: print(42, 60, 'Total 75') }]);
  const mail = `From: a@example.org\nMIME-Version: 1.0\nContent-Type: application/pdf; name="bill.pdf"\nContent-Disposition: attachment\nContent-Transfer-Encoding: base64\n\n${pdf.toString('base64')}`;
  await files.attach({ chainId, files: [{ file: new File([mail], 'a.eml') }] });

  const held = await viewer.open({ chainId, name: 'a.eml' });
  const { id } = (await held.next()).value!;
  const [match] = (await viewer.search({ id, query: 'total' })).matches;
  expect(await viewer.rectangles({ id, ...match })).toMatchObject([
    { page: 1, attachment: 'bill.pdf', rectangles: [{ left: expect.closeTo(0.1) }] },
  ]);
  expect(await viewer.pageFile({ id, attachment: 'bill.pdf' })).toEqual({ isPdf: true, length: pdf.length });
  expect(await (await viewer.bytes({ id, attachment: 'bill.pdf', start: 1, end: 4 })).text()).toBe('PDF');

  await held.return(undefined);
  await expect(viewer.text({ id, ...match })).rejects.toThrow('no longer open');
});
