// The syntax of a branch's condition: its shorthands, and the references that it may hold, as in `value > $memory.limit`.
const reference = String.raw`\$[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}\p{N}_]+|\[-?\d+\])*`;
const quotedText = String.raw`("""|'''|"|')(?:\\.|[^\\])*?\1`;

const wholeReference = new RegExp(`^${reference}$`, 'u');
const textOrReference = new RegExp(`${quotedText}|${reference}`, 'gsu');

/** No form means that the operand is an expression. */
export function splitCondition(condition: string): { form: string | undefined; operand: string } {
  const form = /^(?:(?:contains|equals|startswith|endswith|matches):|(?:non)?empty$)/.exec(condition)?.[0];
  return { form, operand: condition.slice(form?.length) };
}

/** A reference is all that follows a shorthand's colon, or stands outside quotes in an expression. */
export function replaceReferences(condition: string, replacement: (source: string) => string): string {
  const { form, operand } = splitCondition(condition);
  if (form) return wholeReference.test(operand) ? `${form}${replacement(operand)}` : condition;
  return condition.replace(textOrReference, (found) => (found.startsWith('$') ? replacement(found) : found));
}
