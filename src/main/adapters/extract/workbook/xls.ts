// The records of an Excel 97-2003 workbook that SheetJS passes over, as [MS-XLS] describes them.
import { utils } from '@e965/xlsx';
import type { RunStyle } from '../run-style.ts';
import {
  isMarked,
  withoutHeaderCodes,
  type FontRun,
  type SheetExtras,
  type WorkbookExtras,
} from './extras.ts';

const code = {
  start: 0x809,
  font: 0x31,
  style: 0xe0,
  sheet: 0x85,
  texts: 0xfc,
  continued: 0x3c,
  header: 0x14,
  footer: 0x15,
  object: 0x5d,
  objectText: 0x1b6,
  textCell: 0xfd,
  numberCells: 0xbd,
};
/** Each begins with its row, its column and its style. */
const cellCodes = new Set([0x06, 0x203, 0x204, 0x205, 0x27e, code.textCell]);
const noteObject = 0x19;
const controlObjects = new Set([0x0b, 0x0c, 0x12]);
const excel97 = 0x600;

interface XlsRecord {
  type: number;
  offset: number;
  data: Buffer;
  /** A record holds about 8 kB, and longer data goes on in these. */
  more: Buffer[];
}

function* recordsOf(stream: Buffer): Generator<XlsRecord> {
  let record: XlsRecord | undefined;
  for (let offset = 0; offset + 4 <= stream.length; offset += 4 + stream.readUInt16LE(offset + 2)) {
    const type = stream.readUInt16LE(offset);
    const data = stream.subarray(offset + 4, offset + 4 + stream.readUInt16LE(offset + 2));
    if (type === code.continued) record?.more.push(data);
    else {
      if (record) yield record;
      record = { type, offset, data, more: [] };
    }
  }
  if (record) yield record;
}

/** The first byte says whether a character takes one byte or two. */
const flaggedText = (data: Buffer): string => data.toString((data[0] ?? 0) & 1 ? 'utf16le' : 'latin1', 1);

const fontOf = (data: Buffer): RunStyle => ({
  strikethrough: Boolean(data.readUInt16LE(2) & 8),
  superscript: data[8] === 1,
  subscript: data[8] === 2,
  font: flaggedText(data.subarray(15)),
});

/** For each shared text, where its font changes. */
function textRuns({ data, more }: XlsRecord, fonts: RunStyle[]): FontRun[][] {
  const bytes = Buffer.concat([data, ...more]);
  let total = 0;
  const breaks = new Set([data, ...more].map(({ length }) => (total += length)));
  const texts: FontRun[][] = [];
  for (let at = 8; at + 3 <= bytes.length;) {
    const [length, flags] = [bytes.readUInt16LE(at), bytes.readUInt8(at + 2)];
    at += 3;
    const runCount = flags & 8 ? bytes.readUInt16LE((at += 2) - 2) : 0;
    const phoneticSize = flags & 4 ? bytes.readUInt32LE((at += 4) - 4) : 0;
    for (let left = length, width = 1 + (flags & 1); left > 0; left -= 1, at += width) {
      if (breaks.has(at)) width = 1 + (bytes.readUInt8((at += 1) - 1) & 1);
    }
    texts.push(
      Array.from({ length: runCount }, (_, run) => ({
        start: bytes.readUInt16LE(at + run * 4),
        style: fonts[bytes.readUInt16LE(at + run * 4 + 2)] ?? {},
      })),
    );
    at += runCount * 4 + phoneticSize;
  }
  return texts;
}

export function xlsExtras(stream: Buffer): WorkbookExtras {
  const fonts: RunStyle[] = [];
  const styles: RunStyle[] = [];
  const sheets = new Map<number, SheetExtras>();
  let texts: FontRun[][] = [];
  let sheet: SheetExtras | undefined;
  let object = 0;
  let hasControls = false;
  const hasUnicode = stream.readUInt16LE(4) === excel97;

  function markCell(r: number, c: number, style: number, own: FontRun[] = []): void {
    const runs = own[0]?.start === 0 ? own : [{ start: 0, style: styles[style] ?? {} }, ...own];
    if (runs.some((run) => isMarked(run.style))) sheet?.fonts.set(utils.encode_cell({ r, c }), runs);
  }

  for (const record of recordsOf(stream)) {
    const { type, data } = record;
    const word = (at: number): number => data.readUInt16LE(at);
    // There is no font number 4.
    if (type === code.font) fonts[fonts.length === 4 ? 5 : fonts.length] = fontOf(data);
    else if (type === code.style) styles.push(fonts[word(0)] ?? {});
    else if (type === code.sheet) sheets.set(data.readUInt32LE(), { fonts: new Map(), asides: [] });
    else if (type === code.texts) texts = textRuns(record, fonts);
    else if (type === code.start) sheet = sheets.get(record.offset) ?? sheet;
    else if (cellCodes.has(type))
      markCell(word(0), word(2), word(4), type === code.textCell ? texts[data.readUInt32LE(6)] : []);
    else if (type === code.numberCells)
      for (let at = 0; 10 + at * 6 < data.length; at += 1) markCell(word(0), word(2) + at, word(4 + at * 6));
    else if (!hasUnicode) continue;
    else if (type === code.header || type === code.footer)
      sheet?.asides.push([
        type === code.header ? 'Header' : 'Footer',
        withoutHeaderCodes(flaggedText(data.subarray(2))),
      ]);
    else if (type === code.object) hasControls = controlObjects.has((object = word(4))) || hasControls;
    else if (type === code.objectText && object !== noteObject)
      sheet?.asides.push(['Text box', record.more.map(flaggedText).join('').slice(0, word(10))]);
  }
  return { sheets: [...sheets.values()], hasControls };
}
