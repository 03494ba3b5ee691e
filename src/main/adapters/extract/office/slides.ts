// What officeparser would pass over in a presentation is first rewritten into what it reads.
import { spellNumber } from '../list-numbers.ts';
import { rewrite, type Parts } from './zip.ts';

const slides = /^ppt\/(?:slides|notesSlides)\/[^/]+\.xml$/;
const firstOfType = Object.entries({ alphaLc: 'a', alphaUc: 'A', romanLc: 'i', romanUc: 'I' });

/** A list that goes on from the slide before starts at its own number. */
function withNumbersWritten(shape: string): string {
  const counts: { rule: string; count: number }[] = [];
  return shape.replace(/<a:p>.*?<\/a:p>/gs, (paragraph) => {
    if (!paragraph.includes('<a:t>')) return paragraph;
    const level = Number(/<a:pPr[^<>]*\slvl="(\d)"/.exec(paragraph)?.[1] ?? 0);
    const rule = /<a:buAutoNum\s[^<>]*\/>/.exec(paragraph)?.[0];
    const before = counts[level];
    counts.length = level;
    if (!rule) return paragraph;
    const count = before?.rule === rule ? before.count + 1 : Number(/startAt="(\d+)"/.exec(rule)?.[1] ?? 1);
    counts[level] = { rule, count };
    const number = spellNumber(count, firstOfType.find(([type]) => rule.includes(type))?.[1]);
    const label = `${rule.includes('ParenBoth') ? '(' : ''}${number}${rule.includes('Paren') ? ')' : '.'}`;
    return paragraph.replace(rule, '<a:buNone/>').replace('</a:pPr>', `$&<a:r><a:t>${label} </a:t></a:r>`);
  });
}

export function repairSlides(parts: Parts): void {
  rewrite(parts, slides, /"dblStrike"/g, () => '"sngStrike"');
  rewrite(parts, slides, /<p:txBody>.*?<\/p:txBody>/gs, withNumbersWritten);
  // A sign from a symbol font names its font apart from the letters'.
  rewrite(
    parts,
    slides,
    /(?:<a:latin\s[^<>]*>)?((?:<a:(?:ea|cs)\s[^<>]*>)*)<a:sym(\s[^<>]*><\/a:rPr><a:t>[\s\uf020-\uf0ff]+<)/g,
    (_run, others = '', rest = '') => `${others}<a:latin${rest}`,
  );
  rewrite(parts, /^content\.xml$/, /(?<=<\/?)officeooo:annotation\b/g, () => 'office:annotation');
}
