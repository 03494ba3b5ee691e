import { getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import { clockText, dateText, numberText, percentText } from './cell-values.ts';
import { walkXml } from './xml.ts';
import type { Zip } from './zip.ts';

export type NumberStyle = 'number' | 'percent' | 'date' | 'time' | 'duration';

const secondsPerDay = 86_400;

function styleOf(pattern: string | undefined): NumberStyle {
  if (!pattern || !isValidFormat(pattern)) return 'number';
  const { type, isDate, isPercent } = getFormatInfo(pattern);
  if (/\[(?:h+|m+|s+)\]/i.test(pattern)) return 'duration';
  if (isDate) return type === 'time' ? 'time' : 'date';
  return isPercent ? 'percent' : 'number';
}

/** The built-in date formats of Asian editions. Their patterns depend on the edition. */
const isLocalDate = (id: number): boolean => (id >= 27 && id <= 36) || (id >= 50 && id <= 58);

/** What each cell style means for a number, by the style's index. */
export async function readNumberStyles(zip: Zip, path: string): Promise<NumberStyle[]> {
  const patterns = new Map<number, string | undefined>();
  const styles: NumberStyle[] = [];
  await walkXml(zip, path, {
    open(name, { numFmtId = '0', formatCode }, ancestors) {
      const id = Number(numFmtId);
      if (name === 'numFmt' && ancestors.at(-1) === 'numFmts') patterns.set(id, formatCode);
      if (name === 'xf' && ancestors.at(-1) === 'cellXfs')
        styles.push(styleOf(patterns.get(id) ?? (isLocalDate(id) ? 'yyyy-mm-dd' : getFormatFromId(id))));
    },
  });
  return styles;
}

function daysSince1970(serial: number, from1904: boolean): number {
  if (from1904) return serial - 24_107;
  // Excel counts a 29 February 1900, which never was.
  return serial - (serial < 60 ? 25_568 : 25_569);
}

export function styledNumber(value: number, style: NumberStyle, from1904: boolean): string {
  if (style === 'number') return numberText(value);
  if (style === 'percent') return percentText(value);
  const isTimeAlone = value >= 0 && value < 1 && (style === 'time' || !from1904);
  if (style === 'duration' || isTimeAlone) return clockText(value * secondsPerDay);
  return dateText(daysSince1970(value, from1904) * secondsPerDay) ?? numberText(value);
}
