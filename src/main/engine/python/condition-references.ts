// The references that a branch's condition may hold, such as `value > $memory.limit`.
const reference = String.raw`\$[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}\p{N}_]+|\[-?\d+\])*`;
const quotedText = String.raw`("""|'''|"|')(?:\\.|[^\\])*?\1`;

const wholeReference = new RegExp(`^${reference}$`, 'u');
const textOrReference = new RegExp(`${quotedText}|${reference}`, 'gsu');

export const isReference = (operand: string): boolean => wholeReference.test(operand);

/** The expression with a name in place of each reference outside quotes, so that no value is ever read as code. */
export function withNamedReferences(source: string): { expression: string; references: Map<string, string> } {
  const references = new Map<string, string>();
  const expression = source.replace(textOrReference, (found) => {
    if (!found.startsWith('$')) return found;
    const name = `reference_${references.size + 1}`;
    references.set(name, found);
    return name;
  });
  return { expression, references };
}
