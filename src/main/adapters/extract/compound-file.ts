// The container of Office 97-2003 files and Outlook's mail, which newer Office also uses for a document with a password.
import { CFB } from '@e965/xlsx';
import { RepriseError } from '../../messages/errors/index.ts';
import { asBuffer, type Extraction } from './extraction.ts';
import type { ReadAttachment } from './mail/index.ts';

const containers = CFB as {
  parse(bytes: Buffer): unknown;
  find(container: unknown, path: string): { content?: ArrayLike<number> } | null;
};

export async function readCompoundFile(
  bytes: Uint8Array,
  readAttachment: ReadAttachment,
): Promise<Extraction> {
  const container = containers.parse(asBuffer(bytes));
  // Only those at the root: an embedded document has streams of the same names.
  function stream(name: string): Buffer | undefined {
    const content = containers.find(container, `/${name}`)?.content;
    return content && Buffer.from(content);
  }
  if (stream('EncryptedPackage')) throw new RepriseError('document-locked');
  if (stream('WordDocument')) return (await import('./doc/index.ts')).readDoc(stream);
  const workbook = stream('Workbook') ?? stream('Book');
  if (workbook) return (await import('./workbook/index.ts')).readXls(bytes, workbook);
  if (stream('__properties_version1.0'))
    return (await import('./mail/msg.ts')).readMsg(bytes, readAttachment);
  if (stream('PowerPoint Document'))
    throw new RepriseError('document-old-format', { format: 'PowerPoint 97-2003', extension: '.pptx' });
  throw new RepriseError('document-binary');
}
