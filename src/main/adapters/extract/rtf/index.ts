import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { note } from '../../../messages/notes/index.ts';
import { asBuffer, damaged, type Extraction } from '../extraction.ts';
import { TextBuilder } from '../text-builder.ts';
import { rtfTokens, type Token } from './tokens.ts';
import {
  characters,
  charsetEncodings,
  groupsWithText,
  skippedGroups,
  symbolCharset,
  defaultCharset,
  westernCharset,
} from './vocabulary.ts';

const maxDepth = 10_000;

/** What a group inherits from the one around it, and gives back when it closes. */
interface Group {
  destination: 'text' | 'fonts' | 'skipped';
  font: number | undefined;
  fallbackLength: number;
  isDeleted: boolean;
  inTable: boolean;
  /** Not inherited. Set on the group that began a footnote or a text box. */
  onClose?: () => void;
}

class RtfReader {
  readonly text = new TextBuilder();
  encoding = 'cp1252';
  hasTrackedChanges = false;
  #group: Group = {
    destination: 'text',
    font: undefined,
    fallbackLength: 1,
    isDeleted: false,
    inTable: false,
  };
  readonly #outerGroups: Group[] = [];
  readonly #charsets = new Map<number | undefined, number>();
  #defaultFont: number | undefined;
  /** Held back, because a character of an Asian charset spans two escapes. */
  #bytes = '';
  #fallbackLeft = 0;
  #afterAsterisk = false;
  #cells: string[] = [];

  /** Whatever follows the brace that closes the document is ignored. */
  read(tokens: Iterable<Token>): void {
    for (const token of tokens) {
      if (token.type === 'bytes') {
        this.#addBytes(token.bytes);
        continue;
      }
      this.#flushBytes();
      if (token.type === 'control') this.#control(token.word, token.value);
      else if (token.type === 'open') this.#open();
      else if (this.#close() === 0) return this.#endRow();
    }
    throw damaged();
  }

  get #isShown(): boolean {
    return this.#group.destination === 'text' && !this.#group.isDeleted && this.#outerGroups.length > 0;
  }

  #open(): void {
    if (this.#outerGroups.push(this.#group) > maxDepth) throw damaged();
    this.#group = { ...this.#group, onClose: undefined };
    this.#fallbackLeft = 0;
  }

  /** Gives the number of groups that are still open. */
  #close(): number {
    this.#group.onClose?.();
    this.#group = this.#outerGroups.pop() ?? this.#group;
    this.#fallbackLeft = 0;
    this.#afterAsterisk = false;
    return this.#outerGroups.length;
  }

  #addBytes(bytes: string): void {
    if (this.#isShown) this.#bytes += bytes.slice(this.#fallbackLeft);
    this.#fallbackLeft = Math.max(0, this.#fallbackLeft - bytes.length);
  }

  #flushBytes(): void {
    if (!this.#bytes) return;
    const charset = this.#charsets.get(this.#group.font ?? this.#defaultFont) ?? defaultCharset;
    // Some programs mark every font as Western, but no Western text has a whole word of accented letters.
    const isMislabelled = charset === westernCharset && /[\xc0-\xff]{3}/.test(this.#bytes);
    const encoding = (isMislabelled ? undefined : charsetEncodings.get(charset)) ?? this.encoding;
    this.text.write(
      charset === symbolCharset
        ? this.#bytes.replace(/[\x80-\xff]/g, '•')
        : iconv.decode(Buffer.from(this.#bytes, 'latin1'), encoding),
    );
    this.#bytes = '';
  }

  #control(word: string, value: number | undefined): void {
    const group = this.#group;
    const isUnknownGroup = this.#afterAsterisk && !groupsWithText.has(word);
    this.#afterAsterisk = word === '*';
    if (isUnknownGroup || skippedGroups.has(word)) group.destination = 'skipped';
    if (group.destination === 'skipped') return;
    if (this.#fallbackLeft > 0 && characters.has(word)) return void (this.#fallbackLeft -= 1);
    this.#fallbackLeft = 0;
    this.#setProperty(word, value);
    if (this.#isShown) this.#layOut(word, value);
    else if (word === 'footnote' || word === 'shptxt') group.destination = 'skipped';
  }

  #setProperty(word: string, value: number | undefined): void {
    const group = this.#group;
    if (word === 'fonttbl') group.destination = 'fonts';
    else if (word === 'ansicpg' && iconv.encodingExists(`cp${value}`)) this.encoding = `cp${value}`;
    else if (word === 'ansicpg' && value === 65_001) this.encoding = 'utf-8';
    else if (word === 'deff') this.#defaultFont = value;
    else if (word === 'f') group.font = value;
    else if (word === 'fcharset') this.#charsets.set(group.font, value ?? 0);
    else if (word === 'uc') group.fallbackLength = Math.max(0, value ?? 1);
    else if (word === 'u') this.#fallbackLeft = group.fallbackLength;
    else if (word === 'plain') Object.assign(group, { font: undefined, isDeleted: false });
    else if (word === 'pard') group.inTable = false;
    else if (word === 'intbl') group.inTable = true;
    else if (word === 'deleted') group.isDeleted = value !== 0;
    if ((word === 'deleted' || word === 'revised') && value !== 0) this.hasTrackedChanges = true;
  }

  #layOut(word: string, value: number | undefined): void {
    const { text } = this;
    // Symbol fonts put their bullets in the private use area.
    if (word === 'u') text.write(String.fromCharCode(value ?? 0).replace(/[\uf000-\uf0ff]/, '•'));
    else if (word === 'par' && this.#group.inTable) text.write('\n');
    else if (word === 'par' || word === 'sect' || word === 'page') text.endLine();
    else if (word === 'cell') this.#cells.push(text.takeLine());
    else if (word === 'row') this.#endRow();
    else if (word === 'footnote') this.#setAside(() => text.footnote(text.release()));
    else if (word === 'shptxt') this.#setAside(() => text.endTextBox());
    else text.write(characters.get(word) ?? '');
  }

  #endRow(): void {
    this.text.row(this.#cells.splice(0));
  }

  #setAside(end: () => void): void {
    if (this.#group.onClose) return;
    const outerCells = this.#cells;
    this.#cells = [];
    this.text.capture();
    this.#group.onClose = () => {
      this.#endRow();
      this.#cells = outerCells;
      end();
    };
  }
}

export function readRtf(data: Uint8Array): Extraction {
  const bytes = asBuffer(data);
  const reader = new RtfReader();
  reader.read(rtfTokens(bytes.toString('latin1')));
  return {
    kind: 'rtf',
    ...reader.text.finish(),
    markup: iconv.decode(bytes, isUtf8(bytes) ? 'utf-8' : reader.encoding),
    warnings: reader.hasTrackedChanges ? [note('tracked-changes')] : [],
  };
}
