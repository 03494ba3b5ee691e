import { posix } from 'node:path';
import { RepriseError } from '../../../messages/errors/index.ts';
import { damaged, type Extraction } from '../extraction.ts';
import { writeHtml } from '../html/index.ts';
import { TextBuilder } from '../text-builder.ts';
import { decodeText } from '../text.ts';
import { attributesOf } from './xml.ts';
import { partText, type Parts } from './zip.ts';

/** A book's chapters are web pages, read in the order of its spine. */
export async function readEpub(parts: Parts): Promise<Extraction> {
  const listing = attributesOf(partText(parts, 'META-INF/container.xml'), 'rootfile')[0]?.['full-path'];
  if (!listing) throw damaged();
  const contents = partText(parts, listing);
  const paths = new Map(
    attributesOf(contents, 'item').map(({ id, href = '' }) => [
      id,
      posix.join(posix.dirname(listing), decodeURIComponent(href)),
    ]),
  );
  const styleSheet = [...paths.values()]
    .map((path) => (path.endsWith('.css') ? partText(parts, path) : ''))
    .join('\n');
  const encrypted = partText(parts, 'META-INF/encryption.xml');
  const text = new TextBuilder();
  for (const { idref } of attributesOf(contents, 'itemref')) {
    const path = paths.get(idref) ?? '';
    if (/\.(?:svg|jpe?g|png)$/i.test(path)) continue;
    const chapter = parts.get(path);
    if (!chapter) throw damaged();
    if (encrypted.includes(path)) throw new RepriseError('document-locked');
    writeHtml((await decodeText(chapter)).text, text, styleSheet);
  }
  return { kind: 'epub', ...text.finish(), warnings: [] };
}
