import { getDocumentProxy } from 'unpdf';
import { z } from 'zod';
import { RepriseError } from '../../messages/errors/index.ts';
import { note } from '../../messages/notes/index.ts';
import { packageFile } from '../../package-files.ts';
import { asBuffer, checkTextLength, damaged, type Extraction } from './extraction.ts';

type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>['getPage']>>;

/** Chinese, Japanese and Korean PDFs often only name their character map. Without it their text is lost in silence. */
const characterMaps = { cMapUrl: `${packageFile('resources', 'pdf-cmaps')}/`, cMapPacked: true };

/** PDF.js reads what it can of half a file and says nothing of the rest. */
function isCutOff(bytes: Buffer): boolean {
  const end = Math.max(bytes.lastIndexOf('%%EOF'), bytes.lastIndexOf('startxref'));
  return end < 0 || bytes.includes(' 0 obj', end);
}

const filledField = z.object({
  fieldName: z.string(),
  alternativeText: z.string().optional(),
  fieldValue: z
    .union([z.string().regex(/\S/), z.array(z.string()).min(1)])
    .refine((value) => value !== 'Off'),
});

/** What was typed into a form is not part of the page's own text. */
async function formEntries(page: Page): Promise<string[]> {
  const annotations: unknown[] = await page.getAnnotations();
  const entries = annotations.flatMap((annotation) => {
    const field = filledField.safeParse(annotation).data;
    return field
      ? [`${field.alternativeText || field.fieldName}: ${[field.fieldValue].flat().join(', ')}`]
      : [];
  });
  return [...new Set(entries)];
}

async function pageText(page: Page): Promise<string> {
  const { items } = await page.getTextContent();
  const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
  return [text, ...(await formEntries(page))].join('\n').replaceAll('\0', '').trim();
}

async function readPages(bytes: Uint8Array): Promise<string[]> {
  // PDF.js empties the array that it is given.
  const document = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, ...characterMaps });
  const pages: string[] = [];
  let length = 0;
  for (let number = 1; number <= document.numPages; number += 1) {
    const page = await document.getPage(number);
    const text = await pageText(page);
    page.cleanup();
    length += text.length;
    checkTextLength(length);
    pages.push(text);
  }
  return pages;
}

function asRefusal(error: unknown): never {
  if (error instanceof RepriseError) throw error;
  throw error instanceof Error && error.name === 'PasswordException'
    ? new RepriseError('document-locked')
    : damaged();
}

export async function readPdf(bytes: Uint8Array): Promise<Extraction> {
  if (isCutOff(asBuffer(bytes))) throw damaged();
  const pages = await readPages(bytes).catch(asRefusal);
  if (pages.length === 0) throw damaged();
  const blank = pages.flatMap((text, index) => (text ? [] : [index + 1]));
  if (blank.length === pages.length) throw new RepriseError('document-scanned');
  return {
    kind: 'pdf',
    places: [],
    tables: [],
    text: pages.map((text, index) => `--- page ${index + 1} ---\n${text}`.trimEnd()).join('\n\n'),
    warnings: blank.length > 0 ? [note('pages-without-text', { pages: blank.join(', ') })] : [],
  };
}
