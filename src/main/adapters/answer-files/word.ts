import {
  Document,
  Packer,
  Paragraph,
  Tab,
  Table,
  TableCell,
  TableRow,
  TextRun,
  type ILevelsOptions,
  type IStylesOptions,
} from 'docx';
import { readNumber } from '../../reading/numbers.ts';
import {
  columnLengths,
  textOf,
  writable,
  type AnswerToSave,
  type Block,
  type Cell,
  type List,
  type Span,
  type TableBlock,
} from './blocks.ts';
import { readAnswer } from './read-answer.ts';

// Lengths are in twentieths of a point, and sizes of type in halves.
const textWidth = 9026;
const indent = 400;
const deepestList = 9;
const rule = { style: 'single', size: 4, color: 'BFC5CE' } as const;
const headings = ['Heading1', 'Heading2', 'Heading3', 'Heading4', 'Heading5', 'Heading6'] as const;

const headingStyle = (size: number): object => ({
  run: { size, bold: true, color: '1F2937' },
  paragraph: { keepNext: true, spacing: { before: 280, after: 120 } },
});

const styles: IStylesOptions = {
  default: {
    document: { run: { font: 'Calibri', size: 22 }, paragraph: { spacing: { after: 120 } } },
    ...Object.fromEntries(
      [34, 28, 24, 22, 22, 22].map((size, index) => [`heading${index + 1}`, headingStyle(size)]),
    ),
  },
  paragraphStyles: [
    { id: 'Normal', name: 'Normal', quickFormat: true },
    { id: 'Quote', name: 'Quote', run: { italics: true }, paragraph: { indent: { left: indent } } },
    { id: 'TableText', name: 'Table Text', run: { size: 20 }, paragraph: { spacing: { after: 0 } } },
    {
      id: 'Closing',
      name: 'Closing',
      run: { size: 18, color: '5B6472' },
      paragraph: { spacing: { before: 360 } },
    },
  ],
};

const runsOf = (spans: readonly Span[], bold?: true): TextRun[] =>
  spans.flatMap(({ text, code, ...style }) =>
    writable(text)
      .split('\n')
      .map(
        (line, index) =>
          new TextRun({
            ...style,
            ...(bold && { bold }),
            ...(code && { font: 'Consolas', size: 20 }),
            break: index > 0 ? 1 : 0,
            children: line.split('\t').flatMap((piece, at) => (at > 0 ? [new Tab(), piece] : [piece])),
          }),
      ),
  );

function tableOf(block: TableBlock): Table {
  const { header, rows } = block;
  const shares = columnLengths(block).map((length) => Math.min(40, length) + 4);
  const total = shares.reduce((sum, share) => sum + share, 0);
  const columnWidths = shares.map((share) => Math.floor((textWidth * share) / total));
  const holdsNumbers = shares.map(
    (_, column) =>
      2 * rows.filter((row) => row[column] && readNumber(textOf(row[column]))).length > rows.length,
  );
  const rowOf = (cells: Cell[]): TableRow => {
    const isHeader = cells === header || undefined;
    const cellAt = (size: number, column: number): TableCell =>
      new TableCell({
        width: { size, type: 'dxa' },
        shading: isHeader && { fill: 'EEF1F5' },
        children: [
          new Paragraph({
            style: 'TableText',
            keepNext: isHeader,
            alignment: holdsNumbers[column] ? 'right' : undefined,
            children: runsOf(cells[column]?.spans ?? [], isHeader),
          }),
        ],
      });
    return new TableRow({ tableHeader: isHeader, children: columnWidths.map(cellAt) });
  };
  return new Table({
    width: { size: textWidth, type: 'dxa' },
    columnWidths,
    margins: { top: 50, bottom: 50, left: 90, right: 90 },
    borders: {
      top: rule,
      bottom: rule,
      left: rule,
      right: rule,
      insideHorizontal: rule,
      insideVertical: rule,
    },
    rows: (header ? [header, ...rows] : rows).map(rowOf),
  });
}

const levelsOf = ({ firstNumber }: List): ILevelsOptions[] =>
  Array.from({ length: deepestList }, (_, level) => ({
    level,
    ...(firstNumber === undefined
      ? { format: 'bullet', text: level % 2 ? '–' : '•' }
      : { format: 'decimal', text: `%${level + 1}.`, start: firstNumber }),
    style: { paragraph: { indent: { left: indent * (level + 1), hanging: indent * 0.8 } } },
  }));

function written(block: Block, lists: readonly List[]): (Paragraph | Table)[] {
  // Word joins two tables that have no paragraph between them.
  if (block.kind === 'table') return [tableOf(block), new Paragraph({ style: 'TableText' })];
  const children = runsOf(block.spans);
  if (block.kind === 'heading')
    return [new Paragraph({ children, heading: headings[block.level - 1] ?? 'Heading6' })];
  if (block.kind === 'item') {
    const numbering = {
      reference: `list-${lists.indexOf(block.list)}`,
      level: Math.min(block.depth, deepestList) - 1,
    };
    return [new Paragraph({ children, numbering, spacing: { after: 80 } })];
  }
  const style = block.kind === 'quote' ? 'Quote' : undefined;
  return [
    new Paragraph({ children, style, ...(block.depth > 0 && { indent: { left: indent * block.depth } }) }),
  ];
}

export function writeWord({ answer, title, closingLine, language }: AnswerToSave): Promise<Uint8Array> {
  const blocks = readAnswer(answer, language);
  const lists = [...new Set(blocks.flatMap((block) => (block.kind === 'item' ? block.list : [])))];
  const closing = new Paragraph({ style: 'Closing', children: runsOf([{ text: closingLine }]) });
  return Packer.toBuffer(
    new Document({
      title: writable(title),
      creator: 'Reprise',
      lastModifiedBy: 'Reprise',
      styles,
      numbering: {
        config: lists.map((list, index) => ({ reference: `list-${index}`, levels: levelsOf(list) })),
      },
      sections: [{ children: [...blocks.flatMap((block) => written(block, lists)), closing] }],
    }),
  );
}
