import { RepriseError } from '../../messages/errors/index.ts';
import { note } from '../../messages/notes/index.ts';
import { compoundFileRefusal } from './compound-file.ts';
import { checkTextLength, type Extraction, type SourceFile } from './extraction.ts';
import { formatOf } from './format.ts';
import { readPicture } from './picture.ts';
import { readText } from './text.ts';
import { tidy, tidyDocument } from './tidy.ts';
import { unpackWebArchive } from './web-archive.ts';

// Each reader is loaded on demand, since most runs attach plain text or nothing.
async function readByFormat(file: SourceFile): Promise<Extraction> {
  switch (formatOf(file)) {
    case 'text':
      return readText(file);
    case 'image':
      return readPicture(file.bytes);
    case 'html':
      return (await import('./html.ts')).readHtml(file);
    case 'web-archive': {
      const { bytes, charset } = unpackWebArchive(file.bytes);
      return (await import('./html.ts')).readHtml({ ...file, bytes, encoding: file.encoding ?? charset });
    }
    case 'pdf':
      return (await import('./pdf.ts')).readPdf(file.bytes);
    case 'rtf':
      return (await import('./rtf/index.ts')).readRtf(file.bytes);
    case 'zip':
      return (await import('./office/index.ts')).readOffice(file.bytes);
    case 'compound':
      throw compoundFileRefusal(file);
    case 'archive':
      throw new RepriseError('document-archive');
  }
}

/** Reads a file of any kind in the calling thread. */
export async function readFile(file: SourceFile): Promise<Extraction> {
  const extraction = await readByFormat(file);
  const { text, places, tables } = tidyDocument(extraction);
  checkTextLength(text.length);
  const isEmpty = extraction.kind !== 'image' && !/\S/.test(text);
  return {
    ...extraction,
    text,
    places,
    tables,
    markup: extraction.markup && tidy(extraction.markup),
    warnings: isEmpty ? [...extraction.warnings, note('document-empty')] : extraction.warnings,
  };
}
