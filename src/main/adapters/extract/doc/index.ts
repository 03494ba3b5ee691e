// Word 97-2003. The libraries for it give no formatting, so that 10⁵ would read as 105 and struck words as standing.
import { RepriseError } from '../../../messages/errors/index.ts';
import { note, type Note } from '../../../messages/notes/index.ts';
import { damaged, type Extraction } from '../extraction.ts';
import { oneLine, TextBuilder } from '../text-builder.ts';
import { firstEndingAfter, positions, readFontNames, readRuns, type DocStreams } from './binary.ts';
import { listMarkers } from './lists.ts';
import { StoryWriter, type DocContext } from './story.ts';

/** The text is stored in this order. The file's header holds the length of each. */
const stories = [
  'body',
  'footnotes',
  'headers',
  'macros',
  'comments',
  'endnotes',
  'boxes',
  'headerBoxes',
] as const;

const noteKinds = [
  { story: 'footnotes', marks: 'footnoteMarks', label: '' },
  { story: 'endnotes', marks: 'endnoteMarks', label: '' },
  { story: 'comments', marks: 'commentMarks', label: 'Comment: ' },
] as const;

/** The headers start with the lines that part notes from the page. Then each section has these six. */
const noteSeparators = 6;
const sectionMargins = ['Header', 'Header', 'Footer', 'Footer', 'Header', 'Footer'];

function openStreams(stream: (name: string) => Buffer | undefined): DocStreams {
  const main = stream('WordDocument');
  if (!main) throw damaged();
  if (main.readUInt16LE(2) < 0xc0)
    throw new RepriseError('document-old-format', { format: 'Word 95', extension: '.docx' });
  const flags = main.readUInt16LE(0x0a);
  if (flags & 0x100) throw new RepriseError('document-locked');
  const table = stream(flags & 0x200 ? '1Table' : '0Table');
  if (!table) throw damaged();
  return { main, table, data: stream('Data') ?? Buffer.alloc(0) };
}

function storyRange({ main }: DocStreams, story: (typeof stories)[number]): [start: number, end: number] {
  const lengths = stories
    .slice(0, stories.indexOf(story) + 1)
    .map((_, at) => main.readUInt32LE(0x4c + at * 4));
  const end = lengths.reduce((sum, length) => sum + length);
  return [end - (lengths.at(-1) ?? 0), end];
}

export function readDoc(stream: (name: string) => Buffer | undefined): Extraction {
  const streams = openStreams(stream);
  const context: DocContext = {
    data: streams.data,
    fonts: readFontNames(streams),
    markerOf: listMarkers(streams),
    warnings: new Set(),
  };
  const runs = Array.from(readRuns(streams), (run) => ({ ...run, end: run.position + run.text.length }));

  /** `notes` are in order, and are used up. */
  function write(
    [start, end]: [number, number],
    text: TextBuilder,
    notes: { position: number; text: string }[] = [],
  ): TextBuilder {
    const writer = new StoryWriter(text, context);
    for (
      let at = firstEndingAfter(runs, start), run = runs[at];
      run && run.position < end;
      run = runs[(at += 1)]
    ) {
      const due: string[] = [];
      while (notes[0] && notes[0].position < run.end) due.push(notes.shift()?.text ?? '');
      writer.write(
        { ...run, text: run.text.slice(Math.max(0, start - run.position), end - run.position) },
        due,
      );
    }
    writer.endTable();
    return text;
  }

  /** Each note or header of a story. Its list of positions ends with two that start none. */
  function piecesOf(story: 'footnotes' | 'endnotes' | 'comments' | 'headers'): string[] {
    const [offset] = storyRange(streams, story);
    const starts = positions(streams, story).map((position) => position + offset);
    return starts
      .slice(0, -2)
      .map((start, at) => write([start, starts[at + 1] ?? start], new TextBuilder()).text());
  }

  const notes = noteKinds.flatMap(({ story, marks, label }) => {
    const anchors = positions(streams, marks);
    return piecesOf(story).map((text, at) => ({ position: anchors[at] ?? 0, text: label + oneLine(text) }));
  });
  const margins = piecesOf('headers').slice(noteSeparators);
  const page = new TextBuilder();
  const writeMargins = (label: string): void => {
    const texts = margins.filter((_, at) => sectionMargins[at % sectionMargins.length] === label);
    for (const text of new Set(texts)) page.aside(label, text);
  };
  writeMargins('Header');
  write(
    storyRange(streams, 'body'),
    page,
    notes.toSorted((left, right) => left.position - right.position),
  );
  for (const story of ['boxes', 'headerBoxes'] as const)
    page.aside('Text boxes', write(storyRange(streams, story), new TextBuilder()).text());
  writeMargins('Footer');
  return { kind: 'doc', ...page.finish(), warnings: [...context.warnings].map((code): Note => note(code)) };
}
