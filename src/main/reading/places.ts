// A document as it is read: text, and the places in it. Places come from the reader and are never found again by
// searching the text, because a document can itself contain `--- page 3 ---`.

/** Offsets in UTF-16 units; `end` is not included. */
export interface TextRange {
  start: number;
  end: number;
}

/** A page, slide, sheet or headed section, with the line that heads it. */
export interface DocumentPlace extends TextRange {
  kind: 'page' | 'slide' | 'sheet' | 'section';
  /** Of a page or a slide: its position in the file, from 1. */
  page?: number;
  /** A page's printed number, such as `xii`, a sheet's name or a section's heading. */
  label?: string;
  /** Of a sheet: the row number of each line after the first, since empty rows are left out. */
  rows?: number[];
  /** The text was recognised in a picture, so a digit can be wrong. */
  recognised?: true;
  /** A scanned page that has not been recognised yet. A run's files have none. */
  unread?: true;
  /** In a mail: the attachment that holds it. `page` then counts within that attachment. */
  attachment?: string;
}

export interface DocumentText {
  text: string;
  /** In order, and together the whole text. Empty where a document has no such parts. */
  places: DocumentPlace[];
  /** Each holds one row a line. A PDF has no known tables. */
  tables: TextRange[];
}
