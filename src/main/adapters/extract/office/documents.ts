// Word, PowerPoint and OpenDocument files. What officeparser would pass over is first rewritten into what it reads.
import { note } from '../../../messages/notes/index.ts';
import type { Extraction } from '../extraction.ts';
import { withoutSymbolFont } from '../symbol-fonts.ts';
import { repairSlides } from './slides.ts';
import { letterFlag, parseDocument } from './tree.ts';
import { repack, rewrite, type Parts } from './zip.ts';

const openDocument = /^(?:content|styles)\.xml$/;
const trackedChange = /<(?:w:(?:ins|del|moveFrom|moveTo|cellIns|cellDel)|text:changed-region)[\s/>]/;
const embeddedObject = /<(?:w:object|p:oleObj|draw:object-ole)[\s>]/;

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
  rewrite(
    parts,
    /^word\/_rels\/document\d*\.xml\.rels$/,
    /<Relationship\s[^<>]*\/(header|footer)"[^<>]*>/g,
    (element, kind) =>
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

/** Text that is raised by hand counts as superscript, and hidden text as struck. */
function unifyMarks(parts: Parts): void {
  const word = /^word\/.*\.xml$/;
  rewrite(parts, word, /<w:position w:val="(?:[5-9]|\d\d)"\/>/g, () => '<w:vertAlign w:val="superscript"/>');
  rewrite(parts, word, /<w:vanish\b/g, () => '<w:strike');
  rewrite(parts, openDocument, /text:display="none"/g, () => 'style:text-line-through-style="solid"');
  rewrite(parts, openDocument, /(?<=style:text-position=")[1-9]\d%/g, () => 'super');
}

/** A paragraph whose end was deleted runs on into the next, and takes that one's properties. */
function joinParagraphs(xml: string): string {
  const start = /^\s*<w:p(?:\s[^<>]*)?(?<!\/)>(?:<w:pPr>(?:(?!<w:r[\s>]).)*<\/w:pPr>)?/s;
  const paragraphs = xml.split(/(?=<w:p[\s>])/);
  for (const [at, paragraph] of paragraphs.entries()) {
    const [head = ''] = start.exec(paragraph) ?? [];
    const next = paragraphs[at + 1] ?? '';
    if (!/<w:(?:del|moveFrom)[\s/]/.test(head) || !start.test(next)) continue;
    const runs = /^(.*)<\/w:p>\s*$/s.exec(paragraph.slice(head.length))?.[1];
    if (runs === undefined || runs.includes('</w:p>')) continue;
    paragraphs[at] = '';
    paragraphs[at + 1] = next.replace(start, (nextHead) => nextHead + runs);
  }
  return paragraphs.join('');
}

/** Lists lettered а, б, в would come out in digits, so their numbers are flagged to be spelled later. */
function flagRussianLetters(parts: Parts): void {
  rewrite(parts, /^word\/numbering\.xml$/, /<w:lvl\s.*?<\/w:lvl>/gs, (level) => {
    const letterCase = /"russian(Lower|Upper)"/.exec(level)?.[1];
    if (!letterCase) return level;
    return level.replace(/%\d(?=[^%"]*")/, `${letterFlag}${letterCase === 'Lower' ? 'а' : 'А'}$&`);
  });
  rewrite(parts, openDocument, /<text:(?:list-level-style-number|outline-level-style)\s[^<>]*>/g, (level) => {
    const first = /num-format="([аА]),/.exec(level)?.[1];
    if (!first) return level;
    const prefix = /num-prefix="([^"]*)"/.exec(level)?.[1] ?? '';
    return level
      .replace(/\s\w+:num-(?:prefix|list-format)="[^"]*"/g, '')
      .replace(
        /style:num-format="[^"]*"/,
        `style:num-format="1" style:num-prefix="${prefix}${letterFlag}${first}"`,
      );
  });
}

export async function readZippedDocument(
  parts: Parts,
  kind: 'docx' | 'pptx' | 'odt' | 'odp',
): Promise<Extraction> {
  spellOutSymbols(parts);
  renameHeaders(parts);
  unifyMarks(parts);
  flagRussianLetters(parts);
  repairSlides(parts);
  const holds = (element: RegExp): boolean =>
    parts.values().some((content) => element.test(content.toString('latin1')));
  const isTracked = holds(trackedChange);
  if (isTracked) rewrite(parts, /^word\/document\d*\.xml$/, /^.*$/s, joinParagraphs);
  const { warnings, ...document } = await parseDocument(repack(parts), kind);
  if (warnings.length === 0 && holds(embeddedObject)) warnings.push(note('document-partly-read'));
  return { ...document, warnings: isTracked ? [note('tracked-changes'), ...warnings] : warnings };
}
