// Tells files apart by their first bytes. People rename files, so the extension decides as little as it can.
import { extname } from 'node:path';
import { asBuffer, type SourceFile } from './extraction.ts';

export type Format =
  | 'pdf'
  | 'tiff'
  | 'zip'
  | 'compound'
  | 'rtf'
  | 'image'
  | 'archive'
  | 'html'
  | 'web-archive'
  | 'mail'
  | 'text';

type Signature = [offset: number, bytes: string];

const pictures: Record<string, Signature[]> = {
  'image/png': [[0, '\x89PNG\r\n\x1a\n']],
  'image/jpeg': [[0, '\xff\xd8\xff']],
  'image/gif': [
    [0, 'GIF87a'],
    [0, 'GIF89a'],
  ],
  'image/webp': [[8, 'WEBPVP8']],
};

const archives: Signature[] = [
  [0, 'PK\x05\x06'],
  [0, 'PK\x07\x08'],
  [0, '\x1f\x8b\x08'],
  [0, '7z\xbc\xaf\x27\x1c'],
  [0, 'Rar!\x1a\x07'],
  [0, '\xfd7zXZ\0'],
  [0, '\x28\xb5\x2f\xfd'],
  [0, 'MSCF\0\0\0\0'],
  [4, '1AY&SY'],
  [257, 'ustar\0'],
  [257, 'ustar  \0'],
];

const headOf = (bytes: Uint8Array, length = 1024): string => asBuffer(bytes).toString('latin1', 0, length);
const hasAny = (head: string, signatures: Signature[]): boolean =>
  signatures.some(([offset, signature]) => head.startsWith(signature, offset));

const extensionOf = (name: string): string => extname(name).toLowerCase();

export function pictureType(bytes: Uint8Array): string | undefined {
  const head = headOf(bytes);
  return Object.entries(pictures).find(([, signatures]) => hasAny(head, signatures))?.[0];
}

/** Some servers put a few lines before the header, but a text that only mentions one does not end as a PDF does. */
function isPdf(bytes: Uint8Array, head: string): boolean {
  if (/^(?:\xef\xbb\xbf)?\s*%PDF-\d/.test(head)) return true;
  return /%PDF-\d/.test(head) && /startxref\s+\d+\s+%%EOF\s*$/.test(headOf(bytes.subarray(-1024)));
}

function isHtml({ name, bytes }: SourceFile): boolean {
  const extension = extensionOf(name);
  if (extension === '.html' || extension === '.htm') return true;
  if (!/^\.(xls|doc)x?$/.test(extension)) return false;
  // Without its zero bytes, UTF-16 markup reads like any other.
  const head = headOf(bytes, 8192).replaceAll('\0', '');
  const isOfficeXml = /<\?mso-application|<Workbook\b/.test(head);
  return (
    !isOfficeXml && /^[^\w<]*</.test(head) && /<(html|head|body|meta|style|table|div|p|h1)[\s>]/i.test(head)
  );
}

/** A memo can start with `From:` too, so a mail needs its extension or a header that only programs write. */
function mimeFormat({ name, bytes }: SourceFile): Format | undefined {
  const [headers = ''] = headOf(bytes, 65_536).split(/\r?\n\r?\n/, 1);
  if (!/^(?:\xef\xbb\xbf)?(?:[\w-]+:|From )/.test(headers)) return undefined;
  const extension = extensionOf(name);
  if (extension === '.eml') return 'mail';
  if (!/^mime-version:/im.test(headers)) return undefined;
  if (/^\.(doc|xls|mht|mhtml)$/.test(extension)) return 'web-archive';
  return /^from:/im.test(headers) ? 'mail' : undefined;
}

export function formatOf(file: SourceFile): Format {
  const head = headOf(file.bytes);
  if (head.startsWith('PK\x03\x04')) return 'zip';
  if (head.startsWith('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1')) return 'compound';
  if (hasAny(head, archives)) return 'archive';
  if (pictureType(file.bytes)) return 'image';
  if (/^(?:II\*\0|MM\0\*)/.test(head)) return 'tiff';
  if (isPdf(file.bytes, head)) return 'pdf';
  if (/^(?:\xef\xbb\xbf)?\s*\{\\rtf/.test(head)) return 'rtf';
  return mimeFormat(file) ?? (isHtml(file) ? 'html' : 'text');
}
