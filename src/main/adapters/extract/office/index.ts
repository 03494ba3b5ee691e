import { RepriseError } from '../../../messages/errors/index.ts';
import { damaged, type Extraction } from '../extraction.ts';
import { partText, unpack, type Parts } from './zip.ts';

const kinds = [
  { kind: 'docx', sign: /^word\/document\d*\.xml$/m },
  { kind: 'pptx', sign: /^ppt\/presentation\.xml$/m },
  { kind: 'xlsx', sign: /^xl\/workbook\.(?:xml|bin)$/im },
  { kind: 'odt', sign: /opendocument\.text/ },
  { kind: 'odp', sign: /opendocument\.presentation/ },
  { kind: 'ods', sign: /opendocument\.spreadsheet/ },
  { kind: 'epub', sign: /^application\/epub|\.opf$/m },
] as const;

function kindOf(parts: Parts): (typeof kinds)[number]['kind'] {
  const manifest = partText(parts, 'META-INF/manifest.xml');
  if (parts.has('encrypted-package') || manifest.includes(':encryption-data'))
    throw new RepriseError('document-locked');
  const signs = [partText(parts, 'mimetype') || manifest, ...parts.keys()].join('\n');
  const found = kinds.find(({ sign }) => sign.test(signs));
  if (found) return found.kind;
  if (/officeDocument".*"\/?(?:word|xl|ppt)\//.test(partText(parts, '_rels/.rels'))) throw damaged();
  throw new RepriseError(
    parts.has('mimetype') || parts.has('[Content_Types].xml') ? 'document-binary' : 'document-archive',
  );
}

/** Reads a zip file as the Office, OpenDocument or EPUB file that it is, or refuses it as an archive. */
export async function readOffice(bytes: Uint8Array): Promise<Extraction> {
  const parts = await unpack(bytes);
  const kind = kindOf(parts);
  if (kind === 'epub') return (await import('./epub.ts')).readEpub(parts);
  if (kind === 'xlsx' || kind === 'ods')
    return (await import('../workbook/index.ts')).readZippedWorkbook(parts, kind);
  return (await import('./documents.ts')).readZippedDocument(parts, kind);
}
