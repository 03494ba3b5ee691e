// Formatting that changes what text means is kept in the text itself: 10⁵, H₂O, ~~60~~ 30.

/** What matters of the formatting of a run of text. */
export interface RunStyle {
  superscript?: boolean;
  subscript?: boolean;
  strikethrough?: boolean;
  font?: string;
  link?: string;
}

const level = '0123456789+-−=()';
const raised = '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾';
const lowered = '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎';

function shifted(text: string, forms: string, mark: string): string {
  if (/^(?:st|nd|rd|th|[®™©°*†‡]+)$/.test(text)) return text;
  if (!/^[\d+\-−=()]+$/.test(text)) return `${mark}(${text})`;
  return text.replace(/./g, (sign) => forms.charAt(level.indexOf(sign)));
}

export const isSameStyle = (left: RunStyle, right: RunStyle): boolean =>
  !left.superscript === !right.superscript &&
  !left.subscript === !right.subscript &&
  !left.strikethrough === !right.strikethrough &&
  left.link === right.link;

export function styledText(run: string, style: RunStyle): string {
  const core = run.trim();
  if (!core) return run;
  let text = core;
  if (style.superscript) text = shifted(text, raised, '^');
  else if (style.subscript) text = shifted(text, lowered, '_');
  if (style.strikethrough) text = `~~${text}~~`;
  const address = /^(?:mailto:|(?=(?:https?|ftp):))(.+)/i.exec(style.link ?? '')?.[1];
  if (address && !core.includes(address.replace(/\/$/, ''))) text += ` (${address})`;
  return run.replace(core, () => text);
}

export const tick = (isTicked: boolean): string => (isTicked ? '☒' : '☐');
