import type { TextBuilder } from '../text-builder.ts';
import type { Visitor } from './xml.ts';

const characters = new Map([
  ['br', '\n'],
  ['cr', '\n'],
  ['tab', '\t'],
  ['ptab', '\t'],
  ['noBreakHyphen', '-'],
]);

/** The markup that Word and PowerPoint have in common: paragraphs, runs, tables and alternative content. */
export function paragraphVisitor(text: TextBuilder): Required<Visitor> {
  /** For each piece of content that is stored in several forms, how much had been written before it. */
  const alternatives: number[] = [];
  return {
    open(name) {
      if (name === 'tabs' || name === 'tabLst') return 'skip';
      if ((name === 'Choice' || name === 'Fallback') && alternatives.at(-1) !== text.written) return 'skip';
      if (name === 'AlternateContent') alternatives.push(text.written);
      else if (name === 'tr') text.startRow();
      else if (name === 'tc' || name === 'txbxContent') text.capture();
      else text.write(characters.get(name) ?? '');
      return undefined;
    },
    text(content, parent) {
      if (parent === 't') text.write(content);
    },
    close(name) {
      if (name === 'AlternateContent') alternatives.pop();
      else if (name === 'p') text.endLine();
      else if (name === 'tr') text.endRow();
      else if (name === 'tc') text.endCell();
      else if (name === 'txbxContent') text.endTextBox();
    },
  };
}
