import { parseTree, type Node } from 'jsonc-parser';
import type { Json } from '../../chain/json.ts';
import { jsonText } from '../python/text.ts';

/**
 * Valid JSON text on one line, spaced like every other result. It works from the text because a JavaScript value would
 * move keys such as "2024" to the front and round long whole numbers.
 */
export function oneLineJson(source: string): string {
  const spell = (node: Node | undefined): string => {
    if (!node) return 'null';
    const { type, children = [], offset, length } = node;
    if (type === 'array') return `[${children.map(spell).join(', ')}]`;
    if (type === 'object') {
      const members = new Map(children.map(({ children: [key, value] = [] }) => [spell(key), spell(value)]));
      return `{${[...members].map((member) => member.join(': ')).join(', ')}}`;
    }
    const written = source.slice(offset, offset + length);
    return /^-?\d+$/.test(written) ? written : jsonText(node.value as Json);
  };
  return spell(parseTree(source));
}
