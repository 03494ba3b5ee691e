// The container of Office 97-2003 files, which newer Office also uses for a document with a password.
import { RepriseError } from '../../messages/errors/index.ts';
import { asBuffer, type SourceFile } from './extraction.ts';
import { extensionOf } from './format.ts';

const oldFormats = [
  { streams: ['WordDocument'], old: '.doc', format: 'Word 97-2003' },
  { streams: ['PowerPoint Document'], old: '.ppt', format: 'PowerPoint 97-2003' },
  { streams: ['Workbook', 'Book'], old: '.xls', format: 'Excel 97-2003' },
];

const directoryEntrySize = 128;

function hasStream(bytes: Buffer, name: string): boolean {
  const entry = Buffer.from(`${name}\0`, 'utf16le');
  for (let at = bytes.indexOf(entry); at >= 0; at = bytes.indexOf(entry, at + 1)) {
    if (at % directoryEntrySize === 0) return true;
  }
  return false;
}

export function compoundFileRefusal(file: SourceFile): RepriseError {
  const bytes = asBuffer(file.bytes);
  if (hasStream(bytes, 'EncryptedPackage')) return new RepriseError('document-locked');
  const found = oldFormats.filter(({ streams }) => streams.some((name) => hasStream(bytes, name)));
  // A document can embed one of another kind, and then holds the streams of both.
  const named = (found.length > 0 ? found : oldFormats).find(({ old }) => old === extensionOf(file.name));
  const kind = named ?? found[0];
  if (!kind) return new RepriseError('document-binary');
  return new RepriseError('document-old-format', { format: kind.format, extension: `${kind.old}x` });
}
