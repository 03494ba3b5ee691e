import { RepriseError } from '../../../messages/errors/index.ts';
import { note } from '../../../messages/notes/index.ts';
import { checkTextLength, type Extraction } from '../extraction.ts';
import { TextBuilder } from '../text-builder.ts';
import { formulaWarnings, maxColumns } from './cell-values.ts';
import { isCell, repeatsOf, sheetVisitor } from './ods.ts';
import { walkXml, type Visitor } from './xml.ts';
import type { Zip } from './zip.ts';

const kinds = new Map<string, 'odt' | 'ods' | 'odp'>([
  ['text', 'odt'],
  ['spreadsheet', 'ods'],
  ['presentation', 'odp'],
]);

/** Comments, pictures, field codes and templates: nothing that a reader sees in the text. */
const skipped = new Set([
  'annotation',
  'note-citation',
  'binary-data',
  'desc',
  'forms',
  'ruby-text',
  'script',
]);

const isParagraph = (name: string): boolean => name === 'p' || name === 'h';

function textVisitor(text: TextBuilder): Required<Visitor> {
  /** Text counts only inside a paragraph. A frame within one starts afresh. */
  const contexts: string[] = [];
  const cellRepeats: number[] = [];
  const isContext = (name: string): boolean => isParagraph(name) || name === 'frame' || name === 'note';
  let listDepth = 0;
  let slides = 0;
  return {
    open(name, attributes, ancestors) {
      const isCaptionOfPicture = name === 'title' && !isParagraph(contexts.at(-1) ?? '');
      const isFurniture = /^(page-number|footer|header|date-time)$/.test(
        attributes['presentation:class'] ?? '',
      );
      if (skipped.has(name) || isCaptionOfPicture || isFurniture) return 'skip';
      if (isContext(name)) contexts.push(name);

      if (name === 's') {
        checkTextLength(repeatsOf(attributes['text:c']));
        text.write(' '.repeat(repeatsOf(attributes['text:c'])));
      } else if (name === 'tab') text.write('\t');
      else if (name === 'line-break') text.write('\n');
      else if (name === 'list') listDepth += 1;
      else if (name === 'list-item' && slides === 0)
        text.mark(`${'  '.repeat(Math.max(0, listDepth - 1))}- `);
      else if (name === 'page' && ancestors.at(-1) === 'presentation') text.section(`slide ${(slides += 1)}`);
      else if (name === 'table-row') text.startRow();
      else if (isCell(name)) cellRepeats.push(repeatsOf(attributes['table:number-columns-repeated']));
      if (isCell(name) || isSetAside(name)) text.capture();
      return undefined;
    },
    text(content) {
      if (isParagraph(contexts.at(-1) ?? '')) text.writeCollapsed(content);
    },
    close(name) {
      if (isContext(name)) contexts.pop();
      if (isParagraph(name)) text.endLine();
      else if (name === 'list') listDepth -= 1;
      else if (name === 'list-item') text.mark('');
      else if (name === 'table-row') text.endRow();
      else if (isCell(name)) text.endCell(Math.min(maxColumns, cellRepeats.pop() ?? 1));
      else if (name === 'note-body') text.footnote(text.release());
      else if (name === 'notes') text.endSpeakerNotes();
      else if (isSetAside(name)) {
        text.endTextBox();
        if (!contexts.some(isParagraph)) text.endLine();
      }
    },
  };
}

const asides = new Set(['note-body', 'notes', 'frame', 'custom-shape', 'rect']);
const isSetAside = (name: string): boolean => asides.has(name);

async function refuseIfLocked(zip: Zip): Promise<void> {
  if (!zip.has('META-INF/manifest.xml')) return;
  await walkXml(zip, 'META-INF/manifest.xml', {
    open(name) {
      if (name === 'encryption-data') throw new RepriseError('document-locked');
    },
  });
}

export async function readOpenDocument(zip: Zip): Promise<Extraction> {
  await refuseIfLocked(zip);
  const text = new TextBuilder();
  const prose = textVisitor(text);
  const sheets = sheetVisitor(text, prose);
  let kind: 'odt' | 'ods' | 'odp' | undefined;
  let hasTrackedChanges = false;
  const visitor = (): Required<Visitor> => (kind === 'ods' ? sheets : prose);
  await walkXml(zip, 'content.xml', {
    open(name, attributes, ancestors) {
      if (ancestors.length === 1 && name !== 'body') return 'skip';
      if (ancestors.length === 2) kind ??= kinds.get(name);
      if (ancestors.at(-1) !== 'tracked-changes') return visitor().open(name, attributes, ancestors);
      // Deleted text is kept here, and inserted text is already in place.
      hasTrackedChanges = true;
      return 'skip';
    },
    text: (content, parent) => visitor().text(content, parent),
    close: (name) => visitor().close(name),
  });
  if (!kind) throw new RepriseError('document-binary');
  const warnings = formulaWarnings(sheets.unsavedFormulas());
  return {
    kind,
    ...text.finish(),
    warnings: hasTrackedChanges ? [note('tracked-changes'), ...warnings] : warnings,
  };
}
