// Word, PowerPoint and OpenDocument files. What officeparser would pass over is first rewritten into what it reads.
import { note } from '../../../messages/notes/index.ts';
import type { Extraction } from '../extraction.ts';
import { withoutSymbolFont } from '../symbol-fonts.ts';
import { parseDocument } from './tree.ts';
import { repack, rewrite, type Parts } from './zip.ts';

const trackedChange = /<(?:w:(?:ins|del|moveFrom|moveTo|cellIns|cellDel)|text:changed-region)[\s/>]/;

function spellOutSymbols(parts: Parts): void {
  rewrite(parts, /^word\/.*\.xml$/, /<w:sym\s[^<>]*>(?:<\/w:sym>)?/g, (element) => {
    const code = Number.parseInt(/w:char="(\w+)"/.exec(element)?.[1] ?? '3f', 16);
    const sign = withoutSymbolFont(String.fromCharCode(code), /w:font="([^"]*)"/.exec(element)?.[1]);
    return `<w:t>&#${sign.charCodeAt(0)};</w:t>`;
  });
}

/** A header's part may have any name, but is found only under one like `header1.xml`. */
function renameHeaders(parts: Parts): void {
  let number = 1000;
  rewrite(parts, /^word\/_rels\/document\d*\.xml\.rels$/, /<Relationship\s[^<>]*\/(header|footer)"[^<>]*>/g, (element, kind) =>
    element.replace(/(?<=Target=")(?:\/word\/)?([^"]+)/, (target, name: string) => {
      if (/^(?:header|footer)\d*\.xml$/.test(name)) return target;
      const usual = `${kind}${(number += 1)}.xml`;
      for (const path of ['word/%', 'word/_rels/%.rels']) {
        const content = parts.get(path.replace('%', name));
        if (content) parts.set(path.replace('%', usual), content);
      }
      return usual;
    }),
  );
}

export async function readZippedDocument(parts: Parts, kind: 'docx' | 'pptx' | 'odt' | 'odp'): Promise<Extraction> {
  spellOutSymbols(parts);
  renameHeaders(parts);
  const isTracked = parts.values().some((content) => trackedChange.test(content.toString('latin1')));
  const document = await parseDocument(repack(parts), kind);
  return isTracked ? { ...document, warnings: [note('tracked-changes'), ...document.warnings] } : document;
}
