// Ranges of a text, carried through Markdown's parsing and chunking as private-use characters. Offsets would not survive
// either: `**1.9** million` loses its stars, and a table that is cut gains a first row.
import type { ElementContent, Root } from 'hast';

const firstSign = 0xf_0000;
const mostMarks = 0xfff0;
const closing = String.fromCodePoint(firstSign + mostMarks);
const signs = /([\u{F0000}-\u{FFFFF}])/gu;

export const openingOf = (mark: number): string => String.fromCodePoint(firstSign + mark);
export const withoutMarks = (text: string): string => text.replace(signs, '');

export interface MarkedRange {
  start: number;
  end: number;
  mark: number;
}

/** The ranges are in order, and do not overlap. */
export function withMarks(text: string, ranges: readonly MarkedRange[]): string {
  let [marked, at] = ['', 0];
  for (const { start, end, mark } of ranges) {
    if (mark >= mostMarks) break;
    marked +=
      withoutMarks(text.slice(at, start)) + openingOf(mark) + withoutMarks(text.slice(start, end)) + closing;
    at = end;
  }
  return marked + withoutMarks(text.slice(at));
}

export interface MarkedPiece {
  text: string;
  mark?: number;
}

/** Gives the pieces of one text after another. A mark that one leaves open goes on in the next. */
export function createMarkReader(): (text: string) => MarkedPiece[] {
  let mark: number | undefined;
  return (marked) =>
    marked.split(signs).flatMap((text, index) => {
      if (index % 2 === 0) return text ? { text, mark } : [];
      mark = text === closing ? undefined : (text.codePointAt(0) ?? 0) - firstSign;
      return [];
    });
}

/** A rehype plugin that turns each marked piece into `<data value="MARK">`. A link keeps its words to itself. */
export function rehypeMarks(): (tree: Root) => void {
  return (tree) => {
    const piecesOf = createMarkReader();
    function marked(node: ElementContent, inLink: boolean): ElementContent[] {
      if (node.type === 'element') {
        const { alt } = node.properties;
        if (typeof alt === 'string') node.properties.alt = withoutMarks(alt);
        node.children = node.children.flatMap((child) => marked(child, inLink || node.tagName === 'a'));
      }
      if (node.type !== 'text' && node.type !== 'raw') return [node];
      return piecesOf(node.value).map(({ text, mark }): ElementContent => {
        const words = { type: 'text', value: text } as const;
        return mark === undefined || inLink || !text.trim()
          ? words
          : { type: 'element', tagName: 'data', properties: { value: String(mark) }, children: [words] };
      });
    }
    tree.children = tree.children.flatMap((node) => (node.type === 'doctype' ? [] : marked(node, false)));
  };
}
