// One walk over officeparser's tree for every format that it reads. Its own text output loses marks and empty cells.
import { OfficeParser, type OfficeContentNode as Node, type OfficeParserAST } from 'officeparser';
import { note } from '../../../messages/notes/index.ts';
import { limits, megabyte, type Extraction } from '../extraction.ts';
import { spellNumber } from '../list-numbers.ts';
import { tick } from '../run-style.ts';
import { oneLine, TextBuilder, type Cells } from '../text-builder.ts';

type ChartData = NonNullable<OfficeParserAST['attachments'][number]['chartData']>;
type NodeOf<Type> = Extract<Node, { type: Type }>;

/** In a list's marker, this and a first letter before a number ask for the number as a letter. */
export const letterFlag = '\uE000';

function markerOf({ metadata: item }: NodeOf<'list'>): string {
  if (!item) return '- ';
  if (item.isTask) return `${tick(item.checked === true)} `;
  if (item.listType === 'unordered') return `${'  '.repeat(item.indentation)}- `;
  const number = (item.marker ?? `${item.itemIndex + 1}.`)
    .trim()
    .replace(/\uE000(.)(\d+)/g, (_flagged, first: string, count: string) =>
      spellNumber(Number(count), first),
    );
  return number && `${number} `;
}

/** A chart leaves out its empty points, and lists the positions of the others. */
function spread(values: string[], positions?: number[]): Cells {
  const cells: string[] = [];
  for (const [at, value] of values.entries()) cells[positions?.[at] ?? at] = value;
  return cells;
}

function writeChart(chart: ChartData, text: TextBuilder): void {
  const titles = [chart.title, chart.xAxisTitle, chart.yAxisTitle].filter(Boolean);
  text.line(`Chart: ${titles.join('; ')}`);
  text.table([
    ['', ...spread(chart.shownLabels ?? chart.labels, chart.labelIndexes)],
    ...chart.dataSets.flatMap(({ name, values, valueIndexes, xValues, xValueIndexes }) => [
      xValues ? ['x', ...spread(xValues, xValueIndexes)] : [],
      [name, ...spread(values, valueIndexes)],
    ]),
  ]);
}

class TreeWriter {
  readonly #charts: Map<string | undefined, ChartData | undefined>;
  readonly #hasSlides: boolean;
  #slides = 0;

  constructor({ attachments, content }: OfficeParserAST) {
    this.#charts = new Map(attachments.map(({ name, chartData }) => [name, chartData]));
    this.#hasSlides = content.some(({ type }) => type === 'slide');
  }

  textOf(nodes: Node[] | undefined, outer: TextBuilder): string {
    const text = outer.nested();
    for (const node of nodes ?? []) this.write(node, text);
    return text.text();
  }

  write(node: Node, text: TextBuilder): void {
    const chart = node.type === 'chart' && this.#charts.get(node.metadata?.attachmentName);
    if (chart) return writeChart(chart, text);
    if (node.type === 'table')
      return text.table((node.children ?? []).map((row) => this.#cellsOf(row, text)));
    if (node.type === 'slide') return this.#writeSlide(node, text);
    const isInline = ['text', 'code', 'break', 'image'].includes(node.type);
    if (!isInline) text.endLine();
    if (node.type === 'list') text.marker = markerOf(node);

    if (node.type === 'break') text.write('\n');
    else if (node.type === 'image') text.write(node.metadata?.caption ?? '');
    else if (node.children?.length) for (const child of node.children) this.write(child, text);
    else if (!node.formatting?.invisible)
      text.write(node.text ?? '', {
        ...node.formatting,
        link: node.type === 'text' ? node.metadata?.link : undefined,
      });

    for (const footnote of node.notes ?? []) text.footnote(this.textOf([footnote], text));
    for (const comment of node.comments ?? []) text.footnote(this.#commentText(comment, text));
    if (!isInline) text.endLine(node.type === 'heading' && !this.#hasSlides);
    if (node.type === 'list') text.marker = '';
  }

  #commentText(comment: Node, text: TextBuilder): string {
    const author = comment.type === 'comment' && comment.metadata?.author;
    return `Comment${author ? ` by ${author}` : ''}: ${oneLine(this.textOf([comment], text))}`;
  }

  #cellsOf(row: Node, text: TextBuilder): Cells {
    const cells: TextBuilder[] = [];
    for (const cell of row.children ?? []) {
      const { col = 0, colSpan = 1 } = (cell.type === 'cell' && cell.metadata) || {};
      const column = Math.max(col, cells.length);
      this.write(cell, (cells[column] = text.nested()));
      cells.length = column + colSpan;
    }
    return cells;
  }

  #writeSlide(slide: NodeOf<'slide'>, text: TextBuilder): void {
    // A slide with no text is not in the tree, but it has its number.
    const last = slide.metadata?.slideNumber ?? this.#slides + 1;
    while (this.#slides < last) {
      const page = (this.#slides += 1);
      text.part(`slide ${page}`, { kind: 'slide', page }, page === last && slide.metadata?.hidden);
    }
    for (const shape of slide.children ?? []) this.write(shape, text);
    text.aside('Speaker notes', this.textOf(slide.notes, text));
    for (const comment of slide.comments ?? []) text.line(this.#commentText(comment, text));
  }
}

const unpackedLimit = limits.unpackedGigabytes * 1024 * megabyte;

export async function parseDocument(
  bytes: Buffer,
  kind: 'docx' | 'pptx' | 'odt' | 'odp' | 'rtf',
): Promise<Extraction> {
  const tree = await OfficeParser.parseOffice(bytes, {
    fileType: kind,
    allowRemoteAssets: false,
    ignoreSlideMasters: true,
    includeBreakNodes: true,
    // Charts come as attachments.
    extractAttachments: kind !== 'rtf',
    // The limits on size, time and memory bound the work, and their refusals say which was passed.
    decompressionLimits: {
      maxUncompressedBytes: unpackedLimit,
      maxZipEntries: 65_535,
      maxTableCells: unpackedLimit,
      maxXmlElements: unpackedLimit,
    },
  });
  const text = new TextBuilder();
  const writer = new TreeWriter(tree);
  const writeOnce = (label: string, nodes: Node[] = []): void => {
    for (const content of new Set(nodes.map((node) => writer.textOf([node], text))))
      text.aside(label, content);
  };
  const hasPages = kind !== 'pptx' && kind !== 'odp';
  if (hasPages) writeOnce('Header', tree.auxiliary?.headers);
  for (const node of tree.content) writer.write(node, text);
  if (hasPages) writeOnce('Footer', tree.auxiliary?.footers);
  const isPartial = tree.warnings.some(({ code }) => /LIMIT_EXCEEDED|NOT_READ|CHART/.test(code));
  return { kind, ...text.finish(), warnings: isPartial ? [note('document-partly-read')] : [] };
}
