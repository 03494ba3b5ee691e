// An answer for the clipboard. Styles are inline, since mail programs and Word keep no others.
import type { Language } from '../../messages/wording.ts';
import { textOf, type Block, type Cell, type List, type Span, type TableBlock } from './blocks.ts';
import { readAnswer } from './read-answer.ts';

const tags = { bold: 'b', italics: 'i', strike: 's', code: 'code' } as const;
const ruled = 'border:1px solid #bfc5ce;padding:4px 8px;text-align:left;vertical-align:top';

function spanHtml(span: Span): string {
  const escaped = textOf({ spans: [span] })
    .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replaceAll('\n', '<br>');
  return Object.entries(tags)
    .filter(([style]) => span[style as keyof typeof tags])
    .reduce((html, [, tag]) => `<${tag}>${html}</${tag}>`, escaped);
}

const htmlOf = ({ spans }: { spans: Span[] }): string => spans.map(spanHtml).join('');

function cellHtml(cell: Cell, tag: 'th' | 'td'): string {
  // Pasted into Excel, a formula would be run and `00417` would lose its zeros.
  const staysText = /^\s*(?:[=@]|[+-](?![\d\s.,%$€£₽]+$)|0\d+$|\d{16})/.test(textOf(cell));
  return `<${tag} style="${ruled}${staysText ? ";mso-number-format:'\\@'" : ''}">${htmlOf(cell)}</${tag}>`;
}

function tableHtml({ header, rows }: TableBlock): string {
  const rowHtml = (row: Cell[]): string =>
    `<tr>${row.map((cell) => cellHtml(cell, row === header ? 'th' : 'td')).join('')}</tr>`;
  return `<table style="border-collapse:collapse">${(header ? [header, ...rows] : rows).map(rowHtml).join('')}</table>`;
}

function blockHtml(block: Block): string {
  if (block.kind === 'table') return tableHtml(block);
  if (block.kind === 'item') return `<li>${htmlOf(block)}`;
  const tag =
    block.kind === 'heading'
      ? `h${Math.min(6, block.level)}`
      : { paragraph: 'p', quote: 'blockquote', code: 'pre' }[block.kind];
  return `<${tag}>${htmlOf(block)}</${tag}>`;
}

export function writeHtml(answer: string, language: Language): string {
  const open: List[] = [];
  let html = '';
  function closeListsBelow(depth: number): void {
    while (open.length > depth) html += open.pop()?.firstNumber === undefined ? '</ul>' : '</ol>';
  }
  for (const block of readAnswer(answer, language)) {
    closeListsBelow('depth' in block ? block.depth : 0);
    if (block.kind === 'item' && open.at(-1) !== block.list) {
      closeListsBelow(block.depth - 1);
      open.push(block.list);
      html += block.list.firstNumber === undefined ? '<ul>' : `<ol start="${block.list.firstNumber}">`;
    }
    html += blockHtml(block);
  }
  closeListsBelow(0);
  return html;
}
