import { Parser } from 'htmlparser2';
import type { DocumentText } from '../../reading/places.ts';
import { type Extraction, type SourceFile } from './extraction.ts';
import { TextBuilder } from './text-builder.ts';
import { decodeText } from './text.ts';

const names = (list: string): Set<string> => new Set(list.split(' '));

const unseen = names(
  'title script style template noscript noembed noframes iframe datalist xml desc metadata',
);
const blocks = names(
  'address article aside blockquote br caption center dd details dialog div dl dt fieldset figcaption figure ' +
    'footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section summary table textarea ul',
);

function isHidden(name: string, { hidden, style = '' }: Record<string, string>): boolean {
  return unseen.has(name) || hidden !== undefined || /(?:^|[;\s])display\s*:\s*none/i.test(style);
}

/** Old exports leave rows and cells unclosed, and the parser then nests each in the one before. */
function trackTables(text: TextBuilder): Record<'open' | 'close', (name: string) => void> {
  const outerTables: { inRow: boolean; inCell: boolean }[] = [];
  let table = { inRow: false, inCell: false };
  const isCell = (name: string): boolean => name === 'td' || name === 'th';

  function close(name: string): void {
    const endsRow = name === 'tr' || name === 'table';
    if (table.inCell && (endsRow || isCell(name))) {
      text.endCell();
      table.inCell = false;
    }
    if (table.inRow && endsRow) {
      text.endRow();
      table.inRow = false;
    }
    if (name === 'table') table = outerTables.pop() ?? table;
  }

  function open(name: string): void {
    if (name === 'table') {
      outerTables.push(table);
      table = { inRow: false, inCell: false };
    } else if (name === 'tr' || isCell(name)) {
      close(name);
      if (!table.inRow) text.startRow();
      if (isCell(name)) text.capture();
      table = { inRow: true, inCell: isCell(name) };
    }
  }

  return { open, close };
}

function visibleText(markup: string): DocumentText {
  const text = new TextBuilder();
  const tables = trackTables(text);
  /** For each open list, the number of its next item, or null if it has bullets. */
  const lists: (number | null)[] = [];
  let hiddenDepth = 0;
  let preDepth = 0;

  function startItem(): void {
    const number = lists.at(-1) ?? null;
    if (number !== null) lists[lists.length - 1] = number + 1;
    text.mark('  '.repeat(Math.max(0, lists.length - 1)) + (number === null ? '- ' : `${number}. `));
  }

  new Parser({
    onopentag(name, attributes) {
      if (hiddenDepth > 0 || isHidden(name, attributes)) return void (hiddenDepth += 1);
      if (blocks.has(name)) text.endLine();
      tables.open(name);
      if (name === 'ul') lists.push(null);
      else if (name === 'ol') lists.push(Number(attributes.start) || 1);
      else if (name === 'li') startItem();
      else if (name === 'pre') preDepth += 1;
    },
    ontext(content) {
      if (hiddenDepth > 0) return;
      if (preDepth > 0) text.write(content);
      else text.writeCollapsed(content.replaceAll('\u00ad', ''));
    },
    onclosetag(name) {
      if (hiddenDepth > 0) return void (hiddenDepth -= 1);
      if (blocks.has(name)) text.endLine();
      tables.close(name);
      if (name === 'ul' || name === 'ol') lists.pop();
      else if (name === 'li') text.mark('');
      else if (name === 'pre') preDepth -= 1;
    },
  }).end(markup);
  tables.close('tr');
  return text.finish();
}

export async function readHtml({ bytes, encoding }: SourceFile): Promise<Extraction> {
  const { text: markup, ...decoding } = await decodeText(bytes, { encoding });
  return { kind: 'html', ...visibleText(markup), markup, ...decoding };
}
