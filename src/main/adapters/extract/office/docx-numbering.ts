// Word stores no numbers in a list, only rules. A contract that refers to its clause 4.2 needs them worked out.
import { prefixed, walkXml, type Relationships } from './xml.ts';
import type { Zip } from './zip.ts';

export interface ListPlace {
  style?: string;
  list?: string;
  level?: number;
}

interface Level {
  start: number;
  format: string;
  /** Such as `%1.%2.`, where `%N` stands for the count at level N. */
  template: string;
}

interface Definition {
  levels: Level[];
  counts: number[];
}

interface List {
  definition?: Definition;
  /** The levels that count anew when this list is first used. */
  restarts: Map<number, number>;
}

export const listLevel = (value: string | undefined): number =>
  Math.min(8, Math.max(0, Math.trunc(Number(value)) || 0));

const romanDigits = Object.entries({ c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 });

function roman(count: number): string {
  const [digit, value] = romanDigits.find(([, worth]) => worth <= count) ?? [];
  return digit && value ? digit + roman(count - value) : '';
}

function spell(count: number, format = ''): string {
  const inCase = (text: string): string =>
    (/upper/i.test(format) ? text.toUpperCase() : text) || String(count);
  if (format.endsWith('Roman') && count < 400) return inCase(roman(count));
  if (format.endsWith('Letter')) return inCase('abcdefghijklmnopqrstuvwxyz'.charAt(count - 1));
  if (format.startsWith('russian')) return inCase('абвгдежзиклмнопрстуфхцчшщыэюя'.charAt(count - 1));
  return String(count);
}

async function readLists(zip: Zip, path: string): Promise<Map<string | undefined, List>> {
  const definitions = new Map<string | undefined, Definition>();
  const lists = new Map<string | undefined, List>();
  let levels: Level[] = [];
  let list: List = { restarts: new Map() };
  let index = 0;
  await walkXml(zip, path, {
    open(name, attributes, ancestors) {
      const value = prefixed(attributes, 'val');
      const level = ancestors.includes('abstractNum') ? levels[index] : undefined;
      if (name === 'abstractNum')
        definitions.set(prefixed(attributes, 'abstractNumId'), { levels: (levels = []), counts: [] });
      else if (name === 'num') lists.set(prefixed(attributes, 'numId'), (list = { restarts: new Map() }));
      else if (name === 'abstractNumId') list.definition = definitions.get(value);
      else if (name === 'startOverride') list.restarts.set(index, Number(value) || 0);
      else if (name === 'lvl' || name === 'lvlOverride') {
        index = listLevel(prefixed(attributes, 'ilvl'));
        if (ancestors.at(-1) === 'abstractNum') levels[index] = { start: 1, format: 'decimal', template: '' };
      } else if (level && name === 'start') level.start = Number(value) || 0;
      else if (level && name === 'numFmt') level.format = value ?? '';
      else if (level && name === 'lvlText') level.template = value ?? '';
    },
  });
  return lists;
}

/** The list that each paragraph style belongs to, if any. */
async function readStyles(zip: Zip, path: string): Promise<Map<string | undefined, ListPlace>> {
  const styles = new Map<string | undefined, ListPlace>();
  let place: ListPlace = {};
  await walkXml(zip, path, {
    open(name, attributes) {
      if (name === 'style') styles.set(prefixed(attributes, 'styleId'), (place = {}));
      else if (name === 'basedOn') Object.assign(place, styles.get(prefixed(attributes, 'val')));
      else if (name === 'numId') place.list = prefixed(attributes, 'val');
      else if (name === 'ilvl') place.level = listLevel(prefixed(attributes, 'val'));
    },
  });
  return styles;
}

function nextMarker({ definition, restarts }: List, index: number): string {
  const level = definition?.levels[index];
  if (!definition || !level || level.format === 'bullet') return `${'  '.repeat(index)}- `;
  const { levels, counts } = definition;
  counts[index] = restarts.get(index) ?? (counts[index] ?? level.start - 1) + 1;
  counts.length = index + 1;
  restarts.delete(index);
  const label = level.template.replace(/%([1-9])/g, (_placeholder, digit: string) => {
    const at = Number(digit) - 1;
    const format = levels[at]?.format;
    return format === 'none' ? '' : spell(counts[at] ?? levels[at]?.start ?? 1, format);
  });
  return label && `${label} `;
}

/** Gives the bullet or number of each paragraph in turn, and `''` for one that is in no list. */
export async function readNumbering(zip: Zip, related: Relationships): Promise<(place: ListPlace) => string> {
  const [listsPath] = related.ofType('numbering');
  const [stylesPath] = related.ofType('styles');
  if (!listsPath) return () => '';
  const lists = await readLists(zip, listsPath);
  const styles = stylesPath ? await readStyles(zip, stylesPath) : undefined;
  return (own) => {
    const place = { ...styles?.get(own.style), ...own };
    const list = lists.get(place.list);
    return list ? nextMarker(list, place.level ?? 0) : '';
  };
}
