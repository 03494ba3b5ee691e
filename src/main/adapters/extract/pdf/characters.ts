// What a glyph means. Word gives the signs of a symbol font private codes, or those of ordinary letters.
import { normalizeUnicode } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { withoutSymbolFont } from '../symbol-fonts.ts';

/** Signs that are almost always the Symbol font's, whatever font stood in for it. */
const commonSymbols = /[\uf02b\uf02d\uf0a3\uf0b1\uf0b3\uf0b4\uf0b7]/;
/** Symbol has these signs, so where it names them it means them. */
const rightlyNamed = /[×÷¬®©µ]/;
const noCharacter = /^$|[\p{Cc}\ufffd\ue000-\uf8ff]/u;

/** Empty for a font of ordinary letters. */
export function symbolFamilyOf(fontName = ''): string {
  const [, family, number] =
    /^(?:[A-Z]{6}\+)?(symbol|opensymbol|wingdings|webdings)[ -]?(\d)?/i.exec(fontName) ?? [];
  return [family?.toLowerCase(), number].join(' ').trim();
}

function meaningOf(unicode: string, family: string): string {
  if (unicode === '\uf020') return ' ';
  if (family === 'opensymbol') return unicode >= '\uf020' ? withoutSymbolFont(unicode, 'symbol') : unicode;
  if (family)
    return family === 'symbol' && rightlyNamed.test(unicode) ? unicode : withoutSymbolFont(unicode, family);
  return commonSymbols.test(unicode) ? withoutSymbolFont(unicode, 'symbol') : unicode;
}

/** Empty for a space, and undefined if the font names no character. */
export function characterOf(unicode: string, symbolFamily: string): string | undefined {
  if (!symbolFamily && unicode > ' ' && unicode < '\x7f') return unicode;
  if (/^\s+$/.test(unicode)) return '';
  const text = normalizeUnicode(meaningOf(unicode, symbolFamily)) as string;
  return noCharacter.test(text) ? undefined : text.trim();
}
