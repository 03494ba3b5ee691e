// What officeparser would pass over in RTF is first rewritten into what it reads.
import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { note } from '../../../messages/notes/index.ts';
import { cellSpans } from '../cell-spans.ts';
import { asBuffer, damaged, type Extraction } from '../extraction.ts';
import { tick } from '../run-style.ts';
import { parseDocument } from './tree.ts';

const unknownTick = '[?]';

/** Where the group that opens at `start` ends. One that never does is cut off. */
function groupEnd(source: string, start: number): number {
  const tokens = /\\bin(\d+) ?|\\.|[{}]/gs;
  tokens.lastIndex = start;
  let depth = 0;
  for (let token = tokens.exec(source); token; token = tokens.exec(source)) {
    tokens.lastIndex += Number(token[1] ?? 0);
    if (token[0] === '{') depth += 1;
    else if (token[0] === '}' && (depth -= 1) === 0) return tokens.lastIndex;
  }
  throw damaged();
}

/** The state of a tick box or a list, which a field holds in place of a result. */
function formValue(field: string): string | undefined {
  // 25 stands for "as by default".
  const state = /\\ffres(?!25)(\d+)/.exec(field) ?? /\\ffdefres(\d+)/.exec(field);
  if (field.includes('FORMCHECKBOX'))
    return field.includes('\\formfield') ? `\\uc1\\u${tick(state?.[1] === '1').charCodeAt(0)}?` : unknownTick;
  if (!field.includes('FORMDROPDOWN')) return undefined;
  return [...field.matchAll(/\\ffl\b ?((?:\\.|[^\\{}])*)/g)][Number(state?.[1] ?? 0)]?.[1];
}

function withFormValues(source: string): string {
  let result = '';
  let end = 0;
  for (const { index } of source.matchAll(/\{\\field\b/g)) {
    if (index < end) continue;
    const field = source.slice(index, groupEnd(source, index));
    const value = formValue(field);
    result += source.slice(end, index) + (value === undefined ? field : `{${value}}`);
    end = index + field.length;
  }
  return result + source.slice(end);
}

function withMergedCellsPadded(source: string): string {
  const rows = source.split(/(?<=\\row)(?![a-z])/);
  const edgesOf = (row: string): number[] =>
    Array.from(row.slice(row.lastIndexOf('\\trowd')).matchAll(/\\cellx(-?\d+)/g), ([, edge]) => Number(edge));
  const spans = cellSpans(rows.map(edgesOf));
  return rows
    .map((row, at) => row.replace(/\\cell(?![a-z])/g, (cell) => cell.repeat(spans[at]?.shift() ?? 1)))
    .join('');
}

/** Each list item has its number written out beside the rules, and officeparser's own count loses the levels. */
function withPlainerWords(source: string): string {
  return source
    .replace(
      /\{\\(?:listtext|pntext)\b((?:\\.|[^\\{}])*)/g,
      (_group, marker: string) =>
        `{${marker
          .replace(/\\pard\b/, '\\plain')
          .replace(/ +/g, ' ')
          .replace(/\\tab\b ?/, '{ }')}`,
    )
    .replace(/\\\\|\\([a-z]+)(\d*)/g, (control, word?: string, value?: string) => {
      if (word === 'shprslt') return '\\*\\ignored';
      if (word === 'ls' || word === 'ilvl') return '\\ignored';
      if (word === 'striked' || word === 'v') return `\\strike${value}`;
      return word === 'up' && Number(value || 6) >= 5 ? '\\super' : control;
    });
}

/** A writer that names a font's character set means the Western one by 0. Others leave all to the code page. */
const withWesternFonts = (source: string): string =>
  /\\fcharset(?:204|238|16[12])/.test(source) ? source.replace(/\\fcharset0\b/g, '\\cpg1252') : source;

export async function readRtf(data: Uint8Array): Promise<Extraction> {
  const bytes = asBuffer(data);
  const whole = bytes.toString('latin1');
  const start = whole.indexOf('{');
  const source = whole.slice(start, groupEnd(whole, start));
  const repaired = withPlainerWords(withMergedCellsPadded(withFormValues(withWesternFonts(source))));
  const { warnings, ...document } = await parseDocument(Buffer.from(repaired, 'latin1'), 'rtf');
  if (/\\(?:deleted|revised)(?![a-z0])/.test(source)) warnings.push(note('tracked-changes'));
  if (repaired.includes(`{${unknownTick}}`)) warnings.push(note('ticks-not-saved'));
  const codePage = `cp${/\\ansicpg(\d+)/.exec(source)?.[1]}`;
  const encoding = iconv.encodingExists(codePage) ? codePage : 'cp1252';
  return { ...document, warnings, markup: iconv.decode(bytes, isUtf8(bytes) ? 'utf-8' : encoding) };
}
