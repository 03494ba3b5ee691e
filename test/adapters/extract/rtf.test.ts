import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { readRtf } from '../../../src/main/adapters/extract/rtf/index.ts';
import { RepriseError } from '../../../src/main/messages/errors/index.ts';
import { codesOf, fixture } from './support.ts';

const rtf = (body: string) => readRtf(Buffer.from(`{\\rtf1 ${body}}\0`, 'latin1'));

it.each([
  ['escapes', String.raw`a\{b\}\\c\~d\tab e\par f`, 'a{b}\\c\u00a0d\te\nf'],
  [
    'a Western font in a Russian document',
    String.raw`\ansicpg1251{\fonttbl{\f0\fcharset0 A;}}\f0 caf\'e9\par\'d7\'e0\'e9`,
    'café\nЧай',
  ],
  ['the code page', String.raw`\ansicpg1251 \'c4\'e0`, 'Да'],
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
    'no picture, header or field code',
    String.raw`{\header h}{\pict\bin2 }}00}{\*\unknown x}{\field{\*\fldinst PAGE}{\fldrslt 7}}`,
    '7',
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
])('reads %s', (_what, body, text) => {
  expect(rtf(body).text).toBe(text);
});

it('reads tracked changes as accepted, and says so', () => {
  const result = rtf(String.raw`Pay in {\deleted 90}{\revised 45} days`);
  expect(result.text).toBe('Pay in 45 days');
  expect(codesOf(result)).toEqual(['tracked-changes']);
});

it('refuses a document that is cut off or nested without end', () => {
  expect(() => readRtf(fixture('letter.rtf').subarray(0, 9000))).toThrow('damaged');
  expect(() => rtf('{'.repeat(1e5) + '}'.repeat(1e5))).toThrow('damaged');
});

it('gives back any text that was written with Unicode escapes', async () => {
  const escaped = (text: string) =>
    text
      .split('')
      .map((unit) => `\\u${(unit.charCodeAt(0) << 16) >> 16}?`)
      .join('');
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme' }), async (text) => {
      expect(rtf(`[${escaped(text)}]`).text).toBe(`[${text}]`);
    }),
  );
});

function outcomeOf(bytes: Uint8Array): string {
  try {
    return readRtf(bytes).kind;
  } catch (error) {
    if (error instanceof RepriseError) return error.code;
    throw error;
  }
}

it('reads or refuses any run of control words', async () => {
  const words =
    'u uc bin f fcharset ansicpg deff par cell row intbl pard footnote shptxt fonttbl deleted plain constructor'.split(
      ' ',
    );
  const control = fc
    .tuple(fc.constantFrom(...words), fc.option(fc.integer()))
    .map(([word, value]) => `\\${word}${value ?? ''} `);
  const piece = fc.oneof(
    control,
    fc.constantFrom('{', '}', '{\\*', '\\', "\\'", "\\'ff", '\0', '\n'),
    fc.string(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 60, size: 'max' }), async (pieces) => {
      const bytes = Buffer.from(`{\\rtf1{{{{${pieces.join('')}${'}'.repeat(30)}`, 'latin1');
      expect(['rtf', 'document-damaged']).toContain(outcomeOf(bytes));
    }),
    { numRuns: 2000 },
  );
});

it('reads or refuses a real document with bytes changed', async () => {
  const letter = fixture('letter.rtf');
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(letter.length - 1), fc.nat(255)), { maxLength: 50, size: 'max' }),
      async (changes) => {
        const bytes = Buffer.from(letter);
        for (const [at, byte] of changes) bytes[at] = byte;
        expect(['rtf', 'document-damaged']).toContain(outcomeOf(bytes));
      },
    ),
  );
});
