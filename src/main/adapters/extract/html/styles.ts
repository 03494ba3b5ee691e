// The little of CSS that changes what a page says: hidden, raised, lowered and struck text, and symbol fonts.
import type { RunStyle } from '../run-style.ts';

/** The declarations of each class that a rule names by itself, outside any `@media`. */
export function readClasses(css: string, classes: Map<string, string>): void {
  let depth = 0;
  let selectors = '';
  for (const [, text = '', brace] of css
    .replace(/\/\*.*?(?:\*\/|$)|<!--|-->/gs, '')
    .matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === '{' && (depth += 1) === 1) selectors = text;
    if (brace !== '}' || (depth = Math.max(0, depth - 1)) > 0) continue;
    for (const selector of selectors.split(',')) {
      const name = /^\w*\.([\w-]+)$/.exec(selector.trim())?.[1];
      if (name) classes.set(name, `${classes.get(name) ?? ''};${text}`);
    }
  }
}

export const hides = (css: string): boolean => /(?:^|[;\s])display\s*:\s*none/i.test(css);

export function runStyleOf(
  name: string,
  attributes: Record<string, string>,
  css: string,
  outer: RunStyle,
): RunStyle {
  // Exports from word processors shift small text by hand.
  const shift =
    name === 'span' && /position\s*:\s*relative/.test(css) && /font-size/.test(css)
      ? Number.parseFloat(/(?:^|[;\s])top\s*:([^;]*)/.exec(css)?.[1] ?? '')
      : 0;
  return {
    superscript: outer.superscript || name === 'sup' || /vertical-align\s*:\s*super/i.test(css) || shift < 0,
    subscript: outer.subscript || name === 'sub' || /vertical-align\s*:\s*sub/i.test(css) || shift > 0,
    strikethrough: outer.strikethrough || /^(?:s|strike|del)$/.test(name) || /line-through/i.test(css),
    font: /(?:^|[;\s])font-family\s*:([^;]*)/i.exec(css)?.[1] ?? attributes.face ?? outer.font,
    link: (name === 'a' && attributes.href) || outer.link,
  };
}
