import { Parser } from 'htmlparser2';
import { asBuffer, type Extraction, type SourceFile } from './extraction.ts';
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

function visibleText(markup: string): string {
  const text = new TextBuilder();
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
      if (name === 'tr') text.startRow();
      else if (name === 'td' || name === 'th') text.capture();
      else if (name === 'ul') lists.push(null);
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
      if (name === 'tr') text.endRow();
      else if (name === 'td' || name === 'th') text.endCell();
      else if (name === 'ul' || name === 'ol') lists.pop();
      else if (name === 'li') text.mark('');
      else if (name === 'pre') preDepth -= 1;
    },
  }).end(markup);
  return text.finish();
}

function declaredCharset(bytes: Uint8Array): string | undefined {
  const head = asBuffer(bytes).toString('latin1', 0, 16_384);
  return /<(?:meta|\?xml)\b[^<>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)/i.exec(head)?.[1];
}

export async function readHtml({ bytes, encoding }: SourceFile): Promise<Extraction> {
  const { text: markup, ...decoding } = await decodeText(bytes, {
    encoding,
    declared: declaredCharset(bytes),
  });
  return { kind: 'html', text: visibleText(markup), markup, ...decoding };
}
