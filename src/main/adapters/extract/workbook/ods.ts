import { paragraphsOf } from '../office/xml.ts';
import { partText, type Parts } from '../office/zip.ts';
import type { RunStyle } from '../run-style.ts';
import { isMarked, marked, type SheetExtras, type WorkbookExtras } from './extras.ts';

const attribute = (element: string, name: string): string | undefined =>
  new RegExp(`\\s${name}="([^"]*)"`).exec(element)?.[1];

const styleOf = (definition = ''): RunStyle => ({
  superscript: /text-position="(?:super|[1-9])/.test(definition),
  subscript: /text-position="(?:sub|-)/.test(definition),
  strikethrough: /text-line-through-(?:style|type)="(?!none)/.test(definition),
  font: attribute(definition, 'style:font-name'),
});

function byName(xml: string, element: string): Map<string | undefined, string> {
  const definitions = xml.matchAll(new RegExp(`<${element}\\s[^<>]*?(?:/>|>.*?</${element}>)`, 'gs'));
  return new Map(definitions.map(([definition]) => [attribute(definition, 'style:name'), definition]));
}

const pageFields =
  /<text:(page-number|page-count|sheet-name|date|time|title|file-name)\b[^<>]*>[^<]*<\/text:\1>/g;

function pageAsides(page = ''): SheetExtras['asides'] {
  return [...page.matchAll(/<style:(header|footer)\b([^<>]*)(?<!\/)>(.*?)<\/style:\1/gs)]
    .filter(([, , properties]) => !properties?.includes('display="false"'))
    .map(([, side, , content = '']) => [
      side === 'header' ? 'Header' : 'Footer',
      paragraphsOf(content.replace(pageFields, '')),
    ]);
}

/** A cell that is marked as a whole becomes the text that it shows. */
const markCells = (sheet: string, styles: Map<string | undefined, RunStyle>): string =>
  sheet.replace(
    /(<table:table-cell\s[^<>]*(?<!\/)>)(.*?)(?=<\/table:table-cell>)/gs,
    (cell, start: string, content: string) => {
      const style = styles.get(attribute(start, 'table:style-name'));
      if (!style || content.includes('<text:span')) return cell;
      const shown = content.replace(/(?<=<text:p>)[^<]+/g, (text) => marked(text, style));
      return (
        start
          .replace(/value-type="\w+"/g, 'value-type="string"')
          .replace(/\soffice:string-value="[^"]*"/, '') + shown
      );
    },
  );

/** Also rewrites the cells in `parts` into what SheetJS reads whole. */
export function odsExtras(parts: Parts): WorkbookExtras {
  const common = partText(parts, 'styles.xml');
  const [head = '', ...tables] = partText(parts, 'content.xml').split(/(?=<table:table\s)/);
  const definitions = byName(common + head, 'style:style');
  const pages = byName(common, 'style:master-page');
  const inherited = (definition: string): string =>
    definition + (definitions.get(attribute(definition, 'style:parent-style-name') ?? '') ?? '');
  const styles = new Map(
    definitions
      .entries()
      .map(([name, definition]) => [name, styleOf(inherited(definition))] as const)
      .filter(([, style]) => isMarked(style)),
  );
  const sheets: SheetExtras[] = [];
  let losesMarks = false;
  const rewritten = tables.map((table) => {
    const style =
      definitions.get(attribute(table.slice(0, table.indexOf('>')), 'table:style-name') ?? '') ?? '';
    const asides = pageAsides(pages.get(attribute(style, 'style:master-page-name') ?? ''));
    sheets.push({ fonts: new Map(), asides, isHidden: style.includes('table:display="false"') });
    for (const [, name] of table.matchAll(/default-cell-style-name="([^"]*)"/g))
      losesMarks ||= styles.has(name);
    const plainer = table
      // SheetJS loses the text of a cell that anchors a shape, and the note on a cell that has no text.
      .replace(
        /<draw:(frame|custom-shape|g|rect|ellipse|caption|line|connector)\b[^<>]*(?<!\/)>.*?<\/draw:\1>/gs,
        (shape) => {
          asides.push(['Text box', paragraphsOf(shape.replace(/<svg:(title|desc)>[^<]*/g, '<svg:$1>'))]);
          return '';
        },
      )
      .replaceAll(
        '</office:annotation></table:table-cell>',
        '</office:annotation><text:p> </text:p></table:table-cell>',
      )
      .replace(
        /(<text:span text:style-name="([^"]*)">)([^<]*)/g,
        (_run, start: string, name: string, text: string) => start + marked(text, styles.get(name) ?? {}),
      );
    return styles.size > 0 ? markCells(plainer, styles) : plainer;
  });
  parts.set('content.xml', Buffer.from(head + rewritten.join('')));
  return {
    sheets,
    losesMarks,
    hasControls: tables.some((table) => /<form:(?:checkbox|radio|listbox|text)\b/.test(table)),
  };
}
