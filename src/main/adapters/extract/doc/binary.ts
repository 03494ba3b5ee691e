// The structures of a Word 97-2003 file that hold its text and formatting, as [MS-DOC] describes them.
import iconv from 'iconv-lite';

/** The operands of a run's or a paragraph's properties, by their codes. */
export type Properties = Map<number, Buffer>;

export interface DocStreams {
  main: Buffer;
  table: Buffer;
  data: Buffer;
}

/** A stretch of text with one formatting, within one paragraph. */
export interface DocRun {
  text: string;
  /** Counted in characters from the start of the document. */
  position: number;
  character: Properties;
  paragraph: Properties;
}

interface Formatted {
  /** An offset in the main stream. */
  end: number;
  properties: Properties;
}

export const property = {
  deleted: 0x0800,
  inserted: 0x0801,
  struck: 0x0837,
  doubleStruck: 0x2a53,
  hidden: 0x083c,
  script: 0x2a48,
  raise: 0x4845,
  characterStyle: 0x4a30,
  font: 0x4a4f,
  symbol: 0x6a09,
  dataOffset: 0x6a03,
  formData: 0x0806,
  object: 0x080a,
  style: 0x4600,
  inTable: 0x2416,
  endsRow: 0x2417,
  cells: 0xd608,
  list: 0x460b,
  level: 0x260a,
  overflow: 0x6646,
};

/** Where the file's header points to each structure of the table stream. */
const pointers = {
  styles: 0xa2,
  footnoteMarks: 0xaa,
  footnotes: 0xb2,
  commentMarks: 0xba,
  comments: 0xc2,
  headers: 0xf2,
  endnoteMarks: 0x20a,
  endnotes: 0x212,
  characters: 0xfa,
  paragraphs: 0x102,
  fonts: 0x112,
  pieces: 0x1a2,
  lists: 0x2e2,
  listUses: 0x2ea,
};

/** The levels of lists follow the stated end of theirs, so a structure is given with all that comes after it. */
export function structure(
  { main, table }: DocStreams,
  name: keyof typeof pointers,
): { bytes: Buffer; size: number } {
  return {
    bytes: table.subarray(main.readUInt32LE(pointers[name])),
    size: main.readUInt32LE(pointers[name] + 4),
  };
}

/** The positions in the text that a structure lists, and after them whatever else it holds. */
export function positions(streams: DocStreams, name: keyof typeof pointers): number[] {
  const { bytes, size } = structure(streams, name);
  return Array.from({ length: size >> 2 }, (_, at) => bytes.readUInt32LE(at * 4));
}

function readProperties(bytes: Buffer, properties: Properties = new Map()): Properties {
  for (let at = 0; at + 2 < bytes.length;) {
    const code = bytes.readUInt16LE(at);
    const variable = (): number =>
      (code === property.cells ? bytes.readUInt16LE(at + 2) : bytes.readUInt8(at + 2)) + 1;
    const size = [1, 1, 2, 4, 2, 2, 0, 3][code >> 13] || variable();
    properties.set(code, bytes.subarray(at + 2, at + 2 + size));
    at += 2 + size;
  }
  return properties;
}

function paragraphProperties(entry: Buffer, data: Buffer): Properties {
  const stored = entry[0] ? entry.subarray(1, entry[0] * 2) : entry.subarray(2, 2 + entry.readUInt8(1) * 2);
  const properties = readProperties(stored.subarray(2)).set(property.style, stored.subarray(0, 2));
  const at = properties.get(property.overflow)?.readUInt32LE();
  return at === undefined
    ? properties
    : readProperties(data.subarray(at + 2, at + 2 + data.readUInt16LE(at)), properties);
}

/** Formatting is kept in pages of 512 bytes, in the order of the text in the main stream. */
function readFormatting(streams: DocStreams, of: 'characters' | 'paragraphs'): Formatted[] {
  const { bytes, size } = structure(streams, of);
  const pageCount = Math.floor((size - 4) / 8);
  return Array.from({ length: pageCount }, (_, index) => {
    const page = streams.main.subarray(bytes.readUInt32LE((pageCount + 1 + index) * 4) * 512);
    const count = page.readUInt8(511);
    return Array.from({ length: count }, (_entry, at): Formatted => {
      const end = page.readUInt32LE((at + 1) * 4);
      const offset = page.readUInt8((count + 1) * 4 + at * (of === 'characters' ? 1 : 13)) * 2;
      const entry = page.subarray(offset);
      if (offset === 0) return { end, properties: new Map() };
      if (of === 'paragraphs') return { end, properties: paragraphProperties(entry, streams.data) };
      return { end, properties: readProperties(entry.subarray(1, 1 + entry.readUInt8())) };
    });
  }).flat();
}

export function firstEndingAfter(sorted: { end: number }[], offset: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle]?.end ?? 0) > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

const formattingAt = (sorted: Formatted[], offset: number): Formatted =>
  sorted[firstEndingAfter(sorted, offset)] ?? { end: Infinity, properties: new Map() };

/** What each paragraph or character style sets, with the styles that it is based on. */
function readStyles(streams: DocStreams): (index: number | undefined) => Properties {
  const { bytes } = structure(streams, 'styles');
  const nameAt = bytes.readUInt16LE(4);
  let at = 2 + bytes.readUInt16LE();
  const styles = Array.from({ length: bytes.readUInt16LE(2) }, () =>
    bytes.subarray(at + 2, (at += 2 + bytes.readUInt16LE(at))),
  );
  function settingsOf(index = -1, depth = 0): Properties {
    const style = styles[index];
    const kind = style?.length ? style.readUInt8(2) & 0xf : 0;
    if (!style || (kind !== 1 && kind !== 2) || depth > 20) return new Map();
    const stored = style.subarray(nameAt + 4 + style.readUInt16LE(nameAt) * 2);
    const inherited = settingsOf(style.readUInt16LE(2) >> 4, depth + 1);
    const size = stored.readUInt16LE();
    const own = readProperties(stored.subarray(kind === 1 ? 4 : 2, 2 + size), inherited);
    // A paragraph's style goes on to say how its characters look.
    const next = stored.subarray(2 + size + (size % 2));
    return kind === 1 && next.length > 2
      ? readProperties(next.subarray(2, 2 + next.readUInt16LE()), own)
      : own;
  }
  return settingsOf;
}

export function* readRuns(streams: DocStreams): Generator<DocRun> {
  const settingsOf = readStyles(streams);
  const styled =
    (styleCode: number) =>
    ({ end, properties }: Formatted): Formatted => ({
      end,
      properties: new Map([...settingsOf(properties.get(styleCode)?.readUInt16LE()), ...properties]),
    });
  const characters = readFormatting(streams, 'characters').map(styled(property.characterStyle));
  const paragraphs = readFormatting(streams, 'paragraphs').map(styled(property.style));
  let { bytes } = structure(streams, 'pieces');
  while (bytes[0] === 1) bytes = bytes.subarray(3 + bytes.readUInt16LE(1));
  const count = (bytes.readUInt32LE(1) - 4) / 12;
  for (let piece = 0; piece < count; piece += 1) {
    const stored = bytes.readUInt32LE(5 + (count + 1) * 4 + piece * 8 + 2);
    const width = stored & 0x4000_0000 ? 1 : 2;
    let offset = width === 1 ? (stored & 0x3fff_ffff) / 2 : stored;
    const end = bytes.readUInt32LE(9 + piece * 4);
    for (let position = bytes.readUInt32LE(5 + piece * 4); position < end;) {
      const [character, paragraph] = [formattingAt(characters, offset), formattingAt(paragraphs, offset)];
      const length = Math.min(
        end - position,
        Math.ceil((Math.min(character.end, paragraph.end) - offset) / width),
      );
      const source = streams.main.subarray(offset, (offset += length * width));
      if (offset > streams.main.length) throw new RangeError('The text lies outside the file');
      const text = width === 1 ? iconv.decode(source, 'cp1252') : source.toString('utf16le');
      yield { text, position, character: character.properties, paragraph: paragraph.properties };
      position += length;
    }
  }
}

export function readFontNames(streams: DocStreams): string[] {
  const { bytes, size } = structure(streams, 'fonts');
  const names: string[] = [];
  for (let at = 4; at < size; at += bytes.readUInt8(at) + 1)
    names.push(bytes.toString('utf16le', at + 40, at + bytes.readUInt8(at) + 1).split('\0')[0] ?? '');
  return names;
}

/** Reads texts that are stored one after another, each behind its length. */
export function textReader(bytes: Buffer, start: number): (skipAfter?: number) => string {
  let at = start;
  return (skipAfter = 0) => {
    const text = bytes.toString('utf16le', at + 2, (at += 2 + bytes.readUInt16LE(at) * 2));
    at += skipAfter;
    return text;
  };
}
