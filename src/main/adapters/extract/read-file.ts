import { RepriseError } from '../../messages/errors/index.ts';
import { note } from '../../messages/notes/index.ts';
import { checkTextLength, damaged, type Extraction, type SourceFile } from './extraction.ts';
import { formatOf } from './format.ts';
import type { ReadAttachment } from './mail/index.ts';
import { readPicture } from './picture.ts';
import { hasUnreadSymbols } from './symbol-fonts.ts';
import { readText } from './text.ts';
import { tidy, tidyDocument } from './tidy.ts';

/** Each library fails in its own words on a file that it cannot parse. */
function asRefusal(error: unknown): never {
  if (error instanceof RepriseError) throw error;
  throw /password/i.test(String(error)) ? new RepriseError('document-locked') : damaged();
}

// Each reader is loaded on demand, since most runs attach plain text or nothing.
export async function readByFormat(file: SourceFile, readAttachment: ReadAttachment): Promise<Extraction> {
  switch (formatOf(file)) {
    case 'text':
      return readText(file);
    case 'image':
      return readPicture(file.bytes);
    case 'html':
      return (await import('./html/index.ts')).readHtml(file);
    case 'web-archive':
      return (await import('./mail/mime.ts')).readWebArchive(file.bytes).catch(asRefusal);
    case 'mail':
      return (await import('./mail/mime.ts')).readEml(file.bytes, readAttachment).catch(asRefusal);
    case 'pdf':
      return (await import('./pdf/index.ts')).readPdf(file.bytes);
    case 'tiff':
      return (await import('./scans/tiff.ts')).readTiff(file.bytes);
    case 'rtf':
      return (await import('./office/rtf.ts')).readRtf(file.bytes).catch(asRefusal);
    case 'zip':
      return (await import('./office/index.ts')).readOffice(file.bytes).catch(asRefusal);
    case 'compound':
      return (await import('./compound-file.ts'))
        .readCompoundFile(file.bytes, readAttachment)
        .catch(asRefusal);
    case 'archive':
      throw new RepriseError('document-archive');
  }
}

/** Reads a file of any kind in the calling thread. */
export async function readFile(file: SourceFile): Promise<Extraction> {
  const extraction = await readByFormat(file, readFile);
  const { text, places, tables } = tidyDocument(extraction);
  checkTextLength(text.length);
  const warnings = [...extraction.warnings];
  if (extraction.kind !== 'image' && !/\S/.test(text)) warnings.push(note('document-empty'));
  if (extraction.kind !== 'pdf' && hasUnreadSymbols(text)) warnings.push(note('symbols-not-read'));
  return {
    ...extraction,
    text,
    places,
    tables,
    markup: extraction.markup && tidy(extraction.markup),
    warnings,
  };
}
