import { note } from '../../../messages/notes/index.ts';
import type { Extraction } from '../extraction.ts';
import { TextBuilder } from '../text-builder.ts';
import { listLevel, readNumbering, type ListPlace } from './docx-numbering.ts';
import { paragraphVisitor } from './paragraphs.ts';
import { prefixed, relationshipsOf, walkXml, type Visitor } from './xml.ts';
import type { Zip } from './zip.ts';

const insertions = new Set(['ins', 'moveTo', 'cellIns']);
const deletions = new Set(['del', 'moveFrom', 'cellDel']);

interface Reading {
  text: TextBuilder;
  markerOf: (place: ListPlace) => string;
  /** By kind and id: `footnote 2`. */
  footnotes: Map<string, string>;
  hasTrackedChanges: boolean;
}

function wordVisitor(reading: Reading): Visitor {
  const { text, footnotes } = reading;
  const common = paragraphVisitor(text);
  let place: ListPlace = {};
  let footnoteKey = '';
  /** Deleting a paragraph's mark joins it to the next one. */
  const paragraphs: { isJoined: boolean }[] = [];
  return {
    open(name, attributes, ancestors) {
      const paragraph = paragraphs.at(-1);
      if (insertions.has(name) || deletions.has(name)) reading.hasTrackedChanges = true;
      if (deletions.has(name) && paragraph && ancestors.at(-2) === 'pPr') paragraph.isJoined = true;
      // An element such as `pPrChange` holds the formatting from before a change.
      if (deletions.has(name) || name.endsWith('PrChange') || name === 'rt') return 'skip';

      if (name === 'p') paragraphs.push({ isJoined: false });
      else if (name === 'pPr') place = {};
      else if (name === 'pStyle') place.style = prefixed(attributes, 'val');
      else if (name === 'numId') place.list = prefixed(attributes, 'val');
      else if (name === 'ilvl') place.level = listLevel(prefixed(attributes, 'val'));
      else if (name === 'footnote' || name === 'endnote') {
        footnoteKey = `${name} ${prefixed(attributes, 'id')}`;
        text.capture();
      } else if (name === 'footnoteReference' || name === 'endnoteReference') {
        const key = `${name.replace('Reference', '')} ${prefixed(attributes, 'id')}`;
        const footnote = footnotes.get(key);
        footnotes.delete(key);
        if (footnote) text.footnote(footnote);
      }
      return common.open(name, attributes, ancestors);
    },
    text: (content, parent) => common.text(content, parent),
    close(name) {
      if (name === 'pPr' && !paragraphs.at(-1)?.isJoined) text.mark(reading.markerOf(place));
      else if (name === 'footnote' || name === 'endnote') footnotes.set(footnoteKey, text.release());
      if (name === 'p' && paragraphs.pop()?.isJoined) return;
      common.close(name);
      if (name === 'p') text.mark('');
    },
  };
}

export async function readDocx(zip: Zip, main: string): Promise<Extraction> {
  const related = await relationshipsOf(zip, main);
  const reading: Reading = {
    text: new TextBuilder(),
    markerOf: await readNumbering(zip, related),
    footnotes: new Map(),
    hasTrackedChanges: false,
  };
  for (const path of [...related.ofType('footnotes'), ...related.ofType('endnotes'), main])
    await walkXml(zip, path, wordVisitor(reading));
  return {
    kind: 'docx',
    ...reading.text.finish(),
    warnings: reading.hasTrackedChanges ? [note('tracked-changes')] : [],
  };
}
