import { RepriseError } from '../../messages/errors/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { DocumentText } from '../../reading/places.ts';

export type DocumentKind =
  | 'text'
  | 'pdf'
  | 'tiff'
  | 'docx'
  | 'odt'
  | 'rtf'
  | 'xlsx'
  | 'ods'
  | 'pptx'
  | 'odp'
  | 'doc'
  | 'xls'
  | 'epub'
  | 'mail'
  | 'html'
  | 'image';

export interface SourceFile {
  name: string;
  bytes: Uint8Array;
  /** The user's choice, which overrides detection. */
  encoding?: string | null;
}

export interface Extraction extends DocumentText {
  kind: DocumentKind;
  warnings: Note[];
  /** Of text and HTML. */
  encoding?: string;
  /** The source of HTML and RTF, for tools that parse it. */
  markup?: string;
  /** Of a picture. */
  mediaType?: string;
}

export const limits = {
  fileMegabytes: 500,
  pictureMegabytes: 20,
  unpackedGigabytes: 1,
  millionCharacters: 100,
  minutes: 5,
  memoryGigabytes: 2,
};

export const megabyte = 1024 * 1024;

/** Takes a size, so that a file can be refused before it is read. */
export function checkFileSize(size: number): void {
  if (size > limits.fileMegabytes * megabyte)
    throw new RepriseError('document-too-large', { megabytes: limits.fileMegabytes });
}

export function checkTextLength(length: number): void {
  if (length > limits.millionCharacters * 1e6)
    throw new RepriseError('document-too-long', { millions: limits.millionCharacters });
}

export const damaged = (): RepriseError => new RepriseError('document-damaged');

/** The same memory, not a copy. */
export const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
