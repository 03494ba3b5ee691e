import MarkdownIt, { type Token } from 'markdown-it';
import type { Language } from '../../messages/wording.ts';
import { labelOfKey, readableNumber } from '../../text/structured.ts';
import type { Block, Cell, List, Span } from './blocks.ts';

const markdown = new MarkdownIt({ html: false });
const styles: Record<string, 'bold' | 'italics' | 'strike'> = { strong: 'bold', em: 'italics', s: 'strike' };

/** A link or a picture becomes its words and its address, so that the file refers to nothing outside itself. */
function spansOf({ children }: Token): Span[] {
  const style: Omit<Span, 'text'> = {};
  let address = '';
  return (children ?? []).flatMap((token): Span[] => {
    const { type, content, tag, nesting, markup } = token;
    const styled = styles[tag];
    if (styled) style[styled] = nesting > 0 || undefined;
    if (type === 'link_open') address = markup === 'autolink' ? '' : ` (${token.attrGet('href')})`;
    if (type === 'link_close') return [{ text: address }];
    if (type === 'image') return [{ text: `${content} (${token.attrGet('src')})` }];
    if (type === 'code_inline') return [{ ...style, text: content, code: true }];
    // Models write `<br>` in cells, which cannot hold a line break.
    const text = tag === 'br' ? '\n' : content.replace(/<br ?\/?>/g, '\n');
    return text ? [{ ...style, text }] : [];
  });
}

function blocksOfMarkdown(text: string): Block[] {
  const blocks: Block[] = [];
  const lists: List[] = [];
  let rows: Cell[][] = [];
  let quotes = 0;
  const tokens = markdown.parse(text, {});
  for (const [index, token] of tokens.entries()) {
    const { type, tag, nesting } = token;
    const depth = lists.length;
    if (tag === 'blockquote') quotes += nesting;
    else if (type === 'bullet_list_open') lists.push({});
    else if (type === 'ordered_list_open') lists.push({ firstNumber: Number(token.attrGet('start') ?? 1) });
    else if (type.endsWith('_list_close')) lists.pop();
    else if (type === 'tr_open') rows.push([]);
    else if (type === 'table_close') {
      blocks.push({ kind: 'table', header: rows[0], rows: rows.slice(1) });
      rows = [];
    } else if (tag === 'code')
      blocks.push({ kind: 'code', depth, spans: [{ text: token.content.trimEnd(), code: true }] });
    else if (type === 'inline') {
      const [spans, list, opener] = [spansOf(token), lists.at(-1), tokens[index - 1]];
      if (rows.length > 0) rows.at(-1)?.push({ spans });
      else if (opener?.type === 'heading_open')
        blocks.push({ kind: 'heading', level: Number(opener.tag[1]), spans });
      else if (list && tokens[index - 2]?.type === 'list_item_open')
        blocks.push({ kind: 'item', depth, list, spans });
      else blocks.push({ kind: quotes > 0 ? 'quote' : 'paragraph', depth, spans });
    }
  }
  return blocks;
}

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isRecord = (value: unknown): value is object => isNested(value) && !Array.isArray(value);

function plainText(value: unknown): string {
  if (Array.isArray(value)) return value.map(plainText).join('\n');
  if (isNested(value))
    return Object.entries(value)
      .map(([key, inner]) => `${key}: ${plainText(inner)}`)
      .join('; ');
  if (value === null || value === undefined) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

const cellOf = (value: unknown): Cell => ({
  spans: [{ text: plainText(value) }],
  ...((typeof value === 'number' || typeof value === 'boolean') && { value }),
});

/** An inner object's fields become columns of their own, such as `payer.name`. */
const fieldsOf = (record: object, prefix = ''): [string, unknown][] =>
  Object.entries(record).flatMap(([key, value]): [string, unknown][] =>
    isRecord(value) ? fieldsOf(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );

function blocksOfList(items: unknown[]): Block[] {
  if (items.length === 0) return [];
  if (items.every(Array.isArray))
    return [{ kind: 'table', rows: items.map((row: unknown[]) => row.map(cellOf)) }];
  if (!items.every(isRecord)) {
    const list = {};
    return items.map((item) => ({ kind: 'item', depth: 1, list, spans: cellOf(item).spans }));
  }
  const records = items.map((item) => new Map(fieldsOf(item)));
  const keys = [...new Set(records.flatMap((record) => [...record.keys()]))];
  return [
    {
      kind: 'table',
      header: keys.map(cellOf),
      rows: records.map((record) => keys.map((key) => cellOf(record.get(key)))),
    },
  ];
}

function blocksOfJson(value: unknown, level = 2): Block[] {
  if (Array.isArray(value)) return blocksOfList(value);
  if (!isNested(value)) return [{ kind: 'paragraph', depth: 0, spans: cellOf(value).spans }];
  const entries = Object.entries(value);
  const rows = entries.filter(([, inner]) => !isNested(inner)).map((entry) => entry.map(cellOf));
  const sections = entries
    .filter(([, inner]) => isNested(inner))
    .flatMap(([key, inner]): Block[] => [
      { kind: 'heading', level, spans: [{ text: key }] },
      ...blocksOfJson(inner, level + 1),
    ]);
  return [{ kind: 'table', rows }, ...sections];
}

/** An account number too long for a double stays as it was written. */
const keepDigits = (_key: string, value: unknown, context?: { source?: string }): unknown =>
  /^\d{16,}$/.test(context?.source ?? '') ? context?.source : value;

const truthWords = { en: ['No', 'Yes'], ru: ['Нет', 'Да'] };

/** The same data with its keys, numbers and truths in words, as the window shows them. */
function worded(value: unknown, language: Language, key = ''): unknown {
  if (typeof value === 'boolean') return truthWords[language][Number(value)];
  if (typeof value === 'number') return readableNumber(String(value), key, language);
  if (Array.isArray(value)) return value.map((item) => worded(item, language, key));
  if (!isNested(value)) return value;
  const entries = Object.entries(value);
  const areLabelsDistinct = new Set(entries.map(([name]) => labelOfKey(name))).size === entries.length;
  return Object.fromEntries(
    entries.map(([name, inner]) => [
      areLabelsDistinct ? labelOfKey(name) : name,
      worded(inner, language, name),
    ]),
  );
}

function structureIn(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text.trim().replace(/^```(?:json)?|```$/g, ''), keepDigits);
    return isNested(value) ? value : undefined;
  } catch {
    // It is Markdown.
    return undefined;
  }
}

/** Without a `language`, JSON keeps its keys and values, as a spreadsheet needs them. */
export function readAnswer(answer: unknown, language?: Language): Block[] {
  const value = typeof answer === 'string' ? (structureIn(answer) ?? answer) : answer;
  const blocks =
    typeof value === 'string'
      ? blocksOfMarkdown(value)
      : blocksOfJson(language ? worded(value, language) : value);
  return blocks.filter(
    (block) => block.kind !== 'table' || [block.header ?? [], ...block.rows].some((row) => row.length > 0),
  );
}
