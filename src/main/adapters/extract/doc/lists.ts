// Word stores no numbers in a list, only rules. A contract that refers to its clause 4.2 needs them worked out.
import { spellNumber } from '../list-numbers.ts';
import { property, structure, textReader, type DocStreams, type Properties } from './binary.ts';

interface Level {
  start: number;
  format: number;
  /** A character with a code below 9 stands for the count at that level. */
  template: string;
}

const bulletFormat = 23;
const firstOfFormat: Record<number, string> = { 1: 'I', 2: 'i', 3: 'A', 4: 'a', 58: 'а', 59: 'А' };

function readLists(streams: DocStreams): Map<number, { levels: Level[]; counts: number[] }> {
  const { bytes, size } = structure(streams, 'lists');
  const count = size > 0 ? bytes.readUInt16LE() : 0;
  let at = 2 + count * 28;
  function nextLevel(): Level {
    const [start, format] = [bytes.readInt32LE(at), bytes.readUInt8(at + 4)];
    at += 28 + bytes.readUInt8(at + 24) + bytes.readUInt8(at + 25);
    const template = textReader(bytes, at)();
    at += 2 + template.length * 2;
    return { start, format, template };
  }
  return new Map(
    Array.from({ length: count }, (_, list) => {
      const levels = Array.from({ length: bytes.readUInt8(28 + list * 28) & 1 ? 1 : 9 }, nextLevel);
      return [bytes.readInt32LE(2 + list * 28), { levels, counts: [] }];
    }),
  );
}

/** Gives the bullet or number of each paragraph in turn, and `''` for one that is in no list. */
export function listMarkers(streams: DocStreams): (paragraph: Properties) => string {
  const lists = readLists(streams);
  const uses = structure(streams, 'listUses').bytes;
  return (paragraph) => {
    const use = paragraph.get(property.list)?.readInt16LE() ?? 0;
    const list =
      use > 0 && use <= uses.readInt32LE() ? lists.get(uses.readInt32LE(4 + (use - 1) * 16)) : undefined;
    const index = paragraph.get(property.level)?.[0] ?? 0;
    const level = list?.levels[index];
    if (!list || !level) return '';
    if (level.format === bulletFormat) return `${'  '.repeat(index)}- `;
    const { levels, counts } = list;
    counts[index] = (counts[index] ?? level.start - 1) + 1;
    counts.length = index + 1;
    const label = level.template.replace(/[\0-\b]/g, (placeholder) => {
      const at = placeholder.charCodeAt(0);
      return spellNumber(counts[at] ?? levels[at]?.start ?? 1, firstOfFormat[levels[at]?.format ?? 0]);
    });
    return label && `${label} `;
  };
}
