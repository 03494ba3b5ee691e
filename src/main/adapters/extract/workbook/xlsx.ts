import { posix } from 'node:path';
import { attributesOf, paragraphsOf } from '../office/xml.ts';
import { partText, rewrite, type Parts } from '../office/zip.ts';
import type { RunStyle } from '../run-style.ts';
import { isMarked, marked, withoutHeaderCodes, type SheetExtras, type WorkbookExtras } from './extras.ts';

const styleOf = (font: string): RunStyle => ({
  superscript: font.includes('"superscript"'),
  subscript: font.includes('"subscript"'),
  strikethrough: /<(?:\w+:)?strike(?! val="(?:0|false)")/.test(font),
  font: /<(?:\w+:)?(?:rFont|name) val="([^"]*)"/.exec(font)?.[1],
});

/** The font of each style that a cell can name. */
function cellStyles(parts: Parts): RunStyle[] {
  const styles = partText(parts, 'xl/styles.xml');
  const list = (name: string): string =>
    new RegExp(`<(?:\\w+:)?${name}\\b.*</(?:\\w+:)?${name}>`, 's').exec(styles)?.[0] ?? '';
  const fonts = list('fonts')
    .split(/<(?:\w+:)?font[\s/>]/)
    .slice(1)
    .map(styleOf);
  return attributesOf(list('cellXfs'), 'xf').map(({ fontId }) => fonts[Number(fontId)] ?? {});
}

/** The paths of the parts that one part refers to, by their ids. */
function related(parts: Parts, path: string): Map<string | undefined, string> {
  const folder = posix.dirname(path);
  const listing = partText(parts, `${folder}/_rels/${posix.basename(path)}.rels`);
  return new Map(
    attributesOf(listing, 'Relationship').map(({ Id, Target = '' }) => [
      Id,
      posix.resolve('/', folder, Target).slice(1),
    ]),
  );
}

/** A cell's font holds until a run of its text has one of its own. */
function cellFonts(sheet: string, styles: RunStyle[], sharedTexts: string[]): SheetExtras['fonts'] {
  const fonts: SheetExtras['fonts'] = new Map();
  for (const [, start = '', content = ''] of sheet.matchAll(
    /(<(?:\w+:)?c\s[^<>]*(?<!\/)>)(.*?)<\/(?:\w+:)?c>/gs,
  )) {
    const style = styles[Number(/\ss="(\d+)"/.exec(start)?.[1])];
    if (!isMarked(style)) continue;
    const text = (start.includes('t="s"') && sharedTexts[Number(paragraphsOf(content))]) || content;
    const ownFont = text.search(/<(?:\w+:)?rPr>/);
    const rest = ownFont < 0 ? [] : [{ start: paragraphsOf(text.slice(0, ownFont)).length, style: {} }];
    fonts.set(/\sr="(\w+)"/.exec(start)?.[1] ?? '', [{ start: 0, style }, ...rest]);
  }
  return fonts;
}

function sheetAsides(parts: Parts, path: string): SheetExtras['asides'] {
  const asides: SheetExtras['asides'] = [];
  const sheet = parts.get(path) ?? Buffer.alloc(0);
  const afterCells = sheet.toString('utf8', Math.max(0, sheet.lastIndexOf('sheetData')));
  for (const label of ['Header', 'Footer'] as const) {
    for (const [element] of afterCells.matchAll(
      new RegExp(`<(?:\\w+:)?(?:odd|even|first)${label}[^<>]*>[^<]*`, 'g'),
    ))
      asides.push([label, withoutHeaderCodes(paragraphsOf(element))]);
  }
  for (const drawing of related(parts, path).values()) {
    if (!/drawings\/[^/]+\.xml$/.test(drawing)) continue;
    for (const [box] of partText(parts, drawing).matchAll(/<xdr:txBody>.*?<\/xdr:txBody>/gs))
      asides.push(['Text box', paragraphsOf(box)]);
  }
  return asides;
}

/** Also marks the raised and struck runs of texts in `parts`, for SheetJS to read. */
export function xlsxExtras(parts: Parts): WorkbookExtras {
  rewrite(
    parts,
    /^xl\/(?:sharedStrings|worksheets\/[^/]+)\.xml$/,
    /(<(?:\w+:)?rPr>(?:<[^<>]*\/>|\s)*<\/(?:\w+:)?rPr>\s*<(?:\w+:)?t\b[^<>]*>)([^<]*)/g,
    (_run, start = '', text = '') => start + marked(text, styleOf(start)),
  );
  const styles = cellStyles(parts);
  const paths = related(parts, 'xl/workbook.xml');
  const hasMarks = styles.some(isMarked);
  const sharedTexts = hasMarks
    ? partText(parts, 'xl/sharedStrings.xml')
        .split(/<(?:\w+:)?si\s*\/?>/)
        .slice(1)
    : [];
  const sheets = attributesOf(partText(parts, 'xl/workbook.xml'), 'sheet').map((sheet): SheetExtras => {
    const path = paths.get(sheet['r:id']) ?? '';
    return {
      fonts: cellFonts(hasMarks ? partText(parts, path) : '', styles, sharedTexts),
      asides: sheetAsides(parts, path),
    };
  });
  return {
    sheets,
    losesMarks: sheets.some(({ fonts }) => fonts.has('')),
    hasControls: parts
      .keys()
      .some((path) =>
        /ObjectType="(?:Checkbox|Radio|Drop|List)"/.test(path.endsWith('.vml') ? partText(parts, path) : ''),
      ),
  };
}
