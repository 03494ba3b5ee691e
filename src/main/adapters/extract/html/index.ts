import { Parser, type Handler } from 'htmlparser2';
import type { Extraction, SourceFile } from '../extraction.ts';
import { spellNumber } from '../list-numbers.ts';
import { tick, type RunStyle } from '../run-style.ts';
import { TextBuilder } from '../text-builder.ts';
import { decodeText } from '../text.ts';
import { hides, readClasses, runStyleOf } from './styles.ts';
import { HtmlTable } from './table.ts';

type Attributes = Record<string, string>;

const names = (list: string): Set<string> => new Set(list.split(' '));

const unseen = names(
  'title script style template noscript noembed noframes iframe datalist xml desc metadata annotation',
);
const blocks = names(
  'address article aside blockquote br caption center dd details dialog div dl dt fieldset figcaption figure footer ' +
    'form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td textarea th ul',
);
/** What stands between the parts of a MathML element. */
const mathSigns = new Map(Object.entries({ mfrac: '/', msup: '^', msub: '_' }));

function inputText({ type = 'text', value = '', checked }: Attributes): string {
  if (/^(?:checkbox|radio)$/i.test(type)) return tick(checked !== undefined);
  return /^(?:hidden|password|submit|reset|button|image)$/i.test(type) ? '' : value;
}

class PageWriter implements Partial<Handler> {
  readonly #page: TextBuilder;
  readonly #classes = new Map<string, string>();
  readonly #open: {
    name: string;
    style: RunStyle;
    isHidden: boolean;
    isVerbatim: boolean;
    children: number;
  }[] = [];
  readonly #tables: HtmlTable[] = [];
  /** A list with bullets has no `next`. */
  readonly #lists: { next?: number; type?: string }[] = [];
  #followsSpace = true;

  constructor(page: TextBuilder, styleSheet: string) {
    this.#page = page;
    readClasses(styleSheet, this.#classes);
  }

  get #text(): TextBuilder {
    return this.#tables.at(-1)?.text ?? this.#page;
  }

  onopentag(name: string, attributes: Attributes): void {
    const parent = this.#open.at(-1);
    const ofClasses = attributes.class?.split(/\s+/).map((key) => this.#classes.get(key)) ?? [];
    const css = [...ofClasses, attributes.style].join(';');
    // A class that hides is often lifted by a script or another rule, so only the element's own word counts.
    const isHidden =
      parent?.isHidden || unseen.has(name) || 'hidden' in attributes || hides(attributes.style ?? '');
    const style = runStyleOf(name, attributes, css, parent?.style ?? {});
    this.#open.push({ name, style, isHidden, isVerbatim: parent?.isVerbatim || name === 'pre', children: 0 });
    if (isHidden) return;
    if (parent && (parent.children += 1) > 1) this.#text.write(mathSigns.get(parent.name) ?? '');
    if (blocks.has(name)) this.#endLine();
    if (name === 'table') this.#tables.push(new HtmlTable(this.#text));
    else if (name === 'tr') this.#tables.at(-1)?.startRow();
    else if (name === 'td' || name === 'th') this.#tables.at(-1)?.startCell(attributes);
    else if (name === 'ul') this.#lists.push({});
    else if (name === 'ol') this.#lists.push({ next: Number(attributes.start) || 1, type: attributes.type });
    else if (name === 'li') this.#startItem(attributes);
    else if (name === 'input') this.ontext(` ${inputText(attributes)} `);
    else if (name === 'option') this.ontext(` ${tick('selected' in attributes)} `);
    else if (name === 'mrow' && mathSigns.has(parent?.name ?? '')) this.ontext('(');
  }

  ontext(content: string): void {
    const element = this.#open.at(-1);
    if (element?.name === 'style') readClasses(content, this.#classes);
    if (element?.isHidden) return;
    if (element?.isVerbatim) return this.#text.write(content, element.style);
    const collapsed = content.replaceAll('\u00ad', '').replace(/[ \t\r\n\f]+/g, ' ');
    this.#text.write(this.#followsSpace ? collapsed.replace(/^ /, '') : collapsed, element?.style);
    if (collapsed) this.#followsSpace = collapsed.endsWith(' ');
  }

  onclosetag(name: string): void {
    if (this.#open.pop()?.isHidden) return;
    if (blocks.has(name)) this.#endLine(/^h\d$/.test(name));
    if (name === 'table') this.#tables.pop()?.end();
    else if (name === 'ul' || name === 'ol') this.#lists.pop();
    else if (name === 'li') this.#text.marker = '';
    else if (name === 'mrow' && mathSigns.has(this.#open.at(-1)?.name ?? '')) this.ontext(')');
  }

  #endLine(isHeading = false): void {
    this.#text.endLine(isHeading);
    this.#followsSpace = true;
  }

  #startItem({ value }: Attributes): void {
    const list = this.#lists.at(-1);
    const number = list?.next && (Number(value) || list.next);
    if (list && number) list.next = number + 1;
    const indent = '  '.repeat(Math.max(0, this.#lists.length - 1));
    this.#text.marker = indent + (number ? `${spellNumber(number, list?.type)}. ` : '- ');
  }
}

/** Writes what a reader of the page sees. */
export function writeHtml(markup: string, text: TextBuilder, styleSheet = ''): void {
  new Parser(new PageWriter(text, styleSheet), { recognizeSelfClosing: true }).end(markup);
  text.endLine();
}

export function htmlExtraction(markup: string): Extraction {
  const text = new TextBuilder();
  writeHtml(markup, text);
  return { kind: 'html', ...text.finish(), markup, warnings: [] };
}

export async function readHtml({ bytes, encoding }: SourceFile): Promise<Extraction> {
  const { text: markup, ...decoding } = await decodeText(bytes, { encoding });
  return { ...htmlExtraction(markup), ...decoding };
}
