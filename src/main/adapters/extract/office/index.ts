import { RepriseError } from '../../../messages/errors/index.ts';
import { damaged, type Extraction } from '../extraction.ts';
import { readDocx } from './docx.ts';
import { readOpenDocument } from './open-document.ts';
import { readPptx } from './pptx.ts';
import { readXlsx } from './xlsx.ts';
import { relationshipsOf } from './xml.ts';
import { openZip } from './zip.ts';

const usualMainParts = ['word/document.xml', 'xl/workbook.xml', 'ppt/presentation.xml'];

/** Reads a zip file as the Office or OpenDocument file that it is, or refuses it as an archive. */
export async function readOffice(bytes: Uint8Array): Promise<Extraction> {
  const zip = await openZip(bytes);
  if (zip.has('mimetype') && zip.has('encrypted-package')) throw new RepriseError('document-locked');
  if (zip.has('content.xml') && (zip.has('mimetype') || zip.has('META-INF/manifest.xml')))
    return readOpenDocument(zip);

  const [named] = (await relationshipsOf(zip, '')).ofType('officeDocument');
  const main = named ?? usualMainParts.find((path) => zip.has(path));
  if (!main) throw zip.has('[Content_Types].xml') ? damaged() : new RepriseError('document-archive');
  if (main.endsWith('workbook.bin'))
    throw new RepriseError('document-old-format', { format: 'Excel Binary Workbook', extension: '.xlsx' });
  if (main.includes('workbook')) return readXlsx(zip, main);
  if (main.includes('presentation')) return readPptx(zip, main);
  if (main.startsWith('word/')) return readDocx(zip, main);
  throw new RepriseError('document-binary');
}
