// Puts recognised pages into a document's text, and says what was done to which.
import { RepriseError } from '../../../messages/errors/index.ts';
import { note, type Note } from '../../../messages/notes/index.ts';
import type { DocumentPlace } from '../../../reading/places.ts';
import { checkTextLength, type Extraction } from '../extraction.ts';
import { listPages, pageHeading } from '../pages.ts';
import type { PageLayout } from '../pdf/layout.ts';

export interface LanguageFile {
  /** Tesseract's name for the language, such as `rus`. */
  code: string;
  path: string;
}

export interface RecognisedPage extends PageLayout {
  page: number;
  /** From 0 to 100. It is 0 if nothing could be read, and the text is then only what the page really holds. */
  confidence: number;
}

export type PageReading = Pick<RecognisedPage, 'text' | 'confidence'>;

const goodConfidence = 85;

/** A place can begin with more than its page's heading, such as the name of an attachment. */
export function bodyStart(text: string, { start, end, page }: DocumentPlace): number {
  const heading = pageHeading(page);
  return start + text.slice(start, end).indexOf(heading.trimEnd()) + heading.length;
}

function warningsAbout(readings: Map<DocumentPlace, PageReading>, languages: string): Note[] {
  const about = (
    code: 'pages-recognised' | 'pages-poorly-recognised' | 'pages-unreadable',
    applies: (confidence: number) => boolean,
  ): Note[] => {
    const places = [...readings]
      .filter(([, { confidence }]) => applies(confidence))
      .map(([place]) => place)
      .sort((one, other) => one.start - other.start);
    return places.length > 0 ? [note(code, { pages: listPages(places), languages })] : [];
  };
  return [
    ...about('pages-recognised', (confidence) => confidence > 0),
    ...about('pages-poorly-recognised', (confidence) => confidence > 0 && confidence < goodConfidence),
    ...about('pages-unreadable', (confidence) => confidence === 0),
  ];
}

/** `readings` has the document's unread places. */
export function withRecognisedPages(
  extraction: Extraction,
  readings: Map<DocumentPlace, PageReading>,
  languages: string,
): Extraction {
  const isAllScans = extraction.kind !== 'mail' && readings.size === extraction.places.length;
  if (isAllScans && [...readings.values()].every((reading) => !reading.text))
    throw new RepriseError('document-scanned', { languages });

  let text = '';
  const places = extraction.places.map((old): DocumentPlace => {
    const { unread: _, ...place } = old;
    const reading = readings.get(old);
    const [start, whole] = [text.length, extraction.text.slice(old.start, old.end)];
    if (reading?.confidence) {
      const heading = extraction.text.slice(old.start, bodyStart(extraction.text, old) - 1);
      text += `${heading}\n${reading.text}${whole.slice(whole.trimEnd().length)}`;
    } else text += whole;
    return { ...place, start, end: text.length, ...(reading?.confidence ? { recognised: true } : {}) };
  });
  checkTextLength(text.length);
  const tables = extraction.tables.map(({ start, end }) => {
    const index = extraction.places.findLastIndex((place) => place.start <= start);
    const shift = (places[index]?.start ?? 0) - (extraction.places[index]?.start ?? 0);
    return { start: start + shift, end: end + shift };
  });
  const warnings = [...extraction.warnings, ...warningsAbout(readings, languages)];
  return { ...extraction, text, places, tables, warnings };
}
