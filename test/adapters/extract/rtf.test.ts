import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { codesOf, fixture, read } from './support.ts';

const rtf = (body: string) => read(Buffer.from(`{\\rtf1 ${body}}\0`, 'latin1'));

it.each([
  ['escapes', String.raw`a\{b\}\\c\~d\tab e\par f`, 'a{b}\\c\u00a0d\te\nf'],
  [
    'a Western font in a Russian document',
    String.raw`\ansicpg1251{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 A;}}\f0 caf\'e9\par\f1\'d7\'e0\'e9`,
    'café\nЧай',
  ],
  ['the code page', String.raw`\ansicpg1251{\fonttbl{\f0\fcharset0 A;}}\f0\'c4\'e0`, 'Да'],
  [
    "each font's charset",
    String.raw`{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}{\f2\fcharset128 C;}}\f0\'e9{\f1\'e9}\'e9\f2\'82\'a0`,
    'éйéあ',
  ],
  [
    'Unicode without its fallback',
    String.raw`\u1044?\u1072\'3f{\uc0\u1044 x}{\uc2\u1044 ??y}\u-10179?\u-8704?`,
    'ДаДxДy😀',
  ],
  [
    'a header, but no picture or field code',
    String.raw`{\header h}{\pict\bin2 }}00}{\*\unknown x}{\field{\*\fldinst PAGE}{\fldrslt 7}}`,
    'Header: h\n7',
  ],
  [
    'tables',
    String.raw`Before\par\trowd\intbl a\par b\cell\cell c\cell\row\pard After`,
    'Before\na b |  | c\nAfter',
  ],
  ['footnotes last', String.raw`One{\*\footnote\pard note} two\par three`, 'One[1] two\nthree\n\n[1] note'],
  [
    'a text box once',
    String.raw`A{\shp{\*\shpinst{\sp{\sn x}{\sv 1}}{\shptxt box}}{\shprslt box}}B\par`,
    'AB\nbox',
  ],
  ['marked text', String.raw`10{\super 5} {\striked1 60}30`, '10⁵ ~~60~~30'],
  ['clause numbers', String.raw`{\listtext\pard\plain 4.2\tab}\pard\ls1\ilvl1 Pay\par`, '4.2 Pay'],
  [
    'form fields',
    String.raw`{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres25\ffdefres1}}}} Yes {\field{\*\fldinst FORMDROPDOWN{\*\formfield{\fftype2\ffres1{\*\ffl A}{\*\ffl B}}}}}`,
    '☒ Yes B',
  ],
  [
    'merged cells',
    String.raw`\trowd\cellx2\cellx3\intbl a\cell b\cell\row\trowd\cellx1\cellx2\cellx3\intbl 1\cell 2\cell 3\cell\row`,
    'a |  | b\n1 | 2 | 3',
  ],
])('reads %s', async (_what, body, text) => {
  expect((await rtf(body)).text).toBe(text);
});

it('reads tracked changes as accepted, and says so', async () => {
  const result = await rtf(String.raw`Pay in {\deleted 90}{\revised 45} days`);
  expect(result.text).toBe('Pay in 45 days');
  expect(codesOf(result)).toEqual(['tracked-changes']);
});

it('refuses a document that is cut off or nested without end', async () => {
  await expect(read(fixture('letter.rtf').subarray(0, 9000))).rejects.toThrow('damaged');
  await expect(rtf('{'.repeat(1e5) + '}'.repeat(1e5))).rejects.toThrow('damaged');
});

it('gives back any text that was written with Unicode escapes', async () => {
  const escaped = (text: string) =>
    text
      .split('')
      .map((unit) => `\\u${(unit.charCodeAt(0) << 16) >> 16}?`)
      .join('');
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme' }), async (text) => {
      expect((await rtf(`[${escaped(text)}]`)).text).toBe(`[${text}]`);
    }),
  );
});
