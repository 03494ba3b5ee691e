// An answer that is JSON, as people read it.
import { parseTree, type Node, type ParseError } from 'jsonc-parser';

/** Of the object or list that a text spells, bare or in a code fence. Its offsets are those of the text. */
export function treeOf(text: string): Node | undefined {
  const json = text.replace(/^\s*```(?:json)?|```\s*$/g, (fence) => ' '.repeat(fence.length));
  const errors: ParseError[] = [];
  const tree = /^\s*[[{]/.test(json) ? parseTree(json, errors) : undefined;
  return errors.length === 0 ? tree : undefined;
}

/** `lease_cost` and `leaseCost` are both “Lease cost”. */
export const labelOfKey = (key: string): string =>
  key
    .replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (capital) => ` ${capital.toLowerCase()}`)
    .replaceAll('_', ' ')
    .replace(/^\p{Ll}/u, (first) => first.toUpperCase());

const codeWords =
  /(?:^|[ .])(?:id|no|number|code|year|zip|phone|account|инн|кпп|огрн|бик|номер|код|год|сч[её]т)(?: |$)/i;

/** Whether a key says that its digits are a code, and no amount. */
export const namesCode = (key: string): boolean => codeWords.test(labelOfKey(key));

/** A JSON number with its digits grouped and none changed, unless its key says that it is a code. */
export function readableNumber(written: string, key: string, language: string): string {
  const [, whole = '', fraction = ''] = /^-?(\d{1,15})(?:\.(\d{1,20}))?$/.exec(written) ?? [];
  if ((!fraction && whole.length < 5) || namesCode(key)) return written;
  const digits = { minimumFractionDigits: fraction.length, maximumFractionDigits: fraction.length };
  return new Intl.NumberFormat(language, digits).format(written as `${number}`);
}
