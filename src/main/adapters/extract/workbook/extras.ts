// SheetJS reads values, but no fonts, headers or text boxes. Each format's file finds those for itself.
import { styledText, type RunStyle } from '../run-style.ts';
import { withoutSymbolFont } from '../symbol-fonts.ts';

/** A font that holds from `start` to the next run. */
export interface FontRun {
  start: number;
  style: RunStyle;
}

export interface SheetExtras {
  /** By a cell's address, such as `B7`. Only of cells where a font changes the meaning. */
  fonts: Map<string, FontRun[]>;
  asides: [label: 'Header' | 'Footer' | 'Text box', text: string][];
  isHidden?: boolean;
}

export interface WorkbookExtras {
  /** In the order of the workbook. */
  sheets: SheetExtras[];
  /** A font that changes the meaning could not be traced to its cells. */
  losesMarks?: boolean;
  /** Tick boxes and lists that float over a sheet. */
  hasControls: boolean;
}

export const isMarked = (style: RunStyle | undefined): style is RunStyle =>
  Boolean(
    style &&
    (style.superscript ||
      style.subscript ||
      style.strikethrough ||
      withoutSymbolFont('-', style.font) !== '-'),
  );

/** Text with an entity keeps its signs, so that it stays well-formed as XML. */
export const marked = (text: string, style: RunStyle): string =>
  styledText(/&#?\w+;/.test(text) ? text : withoutSymbolFont(text, style.font), style);

export const withFonts = (text: string, runs: FontRun[]): string =>
  runs.map(({ start, style }, at) => marked(text.slice(start, runs[at + 1]?.start), style)).join('');

const headerSigns: Record<string, string> = { '&&': '&', '&L': ' ', '&C': ' ', '&R': ' ' };

/** Excel's codes for a header's alignment, font, colour, page number, date and so on. */
export const withoutHeaderCodes = (header: string): string =>
  header.replace(/&(?:"[^"]*"|K[\dA-F]{2}[\dA-F+-]{4}|\d+|.)/gi, (code) => headerSigns[code] ?? '');

/** A header that only numbers the pages says nothing once its fields are gone. */
export const saysSomething = (text: string): boolean =>
  !/^(?:page|of|страница|стр|из|[\s\p{P}])*$/iu.test(text);
