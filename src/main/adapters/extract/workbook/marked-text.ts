// SheetJS reads no fonts. Raised, lowered and struck text within a cell is marked before it reads the file.
// Each function says whether the file has such formatting that could not be kept, as on a whole cell.
import { partText, rewrite, type Parts } from '../office/zip.ts';
import { styledText, type RunStyle } from '../run-style.ts';
import { withoutSymbolFont } from '../symbol-fonts.ts';

const isMarked = (style: RunStyle): boolean =>
  Boolean(style.superscript || style.subscript || style.strikethrough);

const marked = (xml: string, style: RunStyle): string =>
  styledText(xml.includes('&') ? xml : withoutSymbolFont(xml, style.font), style);

const xlsxStyle = (font: string): RunStyle => ({
  superscript: font.includes('"superscript"'),
  subscript: font.includes('"subscript"'),
  strikethrough: /<strike(?! val="(?:0|false)")/.test(font),
  font: /<rFont val="([^"]*)"/.exec(font)?.[1],
});

export function markXlsxText(parts: Parts): boolean {
  rewrite(
    parts,
    /^xl\/(?:sharedStrings|worksheets\/[^/]+)\.xml$/,
    /(<rPr>(?:<[^<>]*\/>|\s)*<\/rPr>\s*<t\b[^<>]*>)([^<]*)/g,
    (_run, start = '', text = '') => start + marked(text, xlsxStyle(start)),
  );
  const styles = partText(parts, 'xl/styles.xml');
  const fonts = styles
    .slice(0, styles.indexOf('</fonts>'))
    .split(/<font[\s/>]/)
    .slice(1);
  return [...styles.matchAll(/fontId="(\d+)"/g)].some(([, id]) =>
    isMarked(xlsxStyle(fonts[Number(id)] ?? '')),
  );
}

const odsStyle = (properties: string): RunStyle => ({
  superscript: /text-position="(?:super|[1-9])/.test(properties),
  subscript: /text-position="(?:sub|-)/.test(properties),
  strikethrough: /text-line-through-style="(?!none)/.test(properties),
  font: /style:font-name="([^"]*)"/.exec(properties)?.[1],
});

export function markOdsText(parts: Parts): boolean {
  const content = parts.get('content.xml');
  const definitions =
    content?.toString('utf8', 0, content.indexOf('<office:body')).split('<style:style ') ?? [];
  const styles = new Map(
    definitions.map((style) => [/style:name="([^"]*)"/.exec(style)?.[1], odsStyle(style)]),
  );
  rewrite(
    parts,
    /^content\.xml$/,
    /(<text:span text:style-name="([^"]*)">)([^<]*)/g,
    (_run, start = '', name = '', text = '') => start + marked(text, styles.get(name) ?? {}),
  );
  return definitions.some((style) => style.includes('family="table-cell"') && isMarked(odsStyle(style)));
}

export function xlsHasMarkedFont(stream: Buffer): boolean {
  const [fontRecord, endRecord, struckFlag] = [0x31, 0x0a, 0x08];
  for (let at = 0; at + 14 <= stream.length; at += 4 + stream.readUInt16LE(at + 2)) {
    const record = stream.readUInt16LE(at);
    if (record === endRecord) break;
    if (record === fontRecord && (stream.readUInt16LE(at + 6) & struckFlag || stream.readUInt16LE(at + 12)))
      return true;
  }
  return false;
}
