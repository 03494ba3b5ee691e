// A shortcut is written as `mod+shift+k`, `enter` or `g r`: `mod` is ⌘ on a Mac and Ctrl elsewhere, and a space means "then".

const isMac = /Mac/.test(navigator.userAgent);

const glyphs: Record<string, string> = {
  mod: isMac ? '⌘' : 'Ctrl',
  shift: isMac ? '⇧' : 'Shift',
  alt: isMac ? '⌥' : 'Alt',
  enter: '↵',
  escape: 'Esc',
  delete: isMac ? '⌫' : 'Del',
  arrowup: '↑',
  arrowdown: '↓',
};

const punctuation: Record<string, string> = { Slash: '/', Comma: ',', BracketLeft: '[', BracketRight: ']' };

export function keyCaps(shortcut: string): string[] {
  return shortcut.split(/[+ ]/).map((key) => glyphs[key] ?? key.toUpperCase());
}

/** Under a Russian layout, a key counts as the Latin one that is printed on it. */
function keyOf({ key, code }: KeyboardEvent): string {
  if (key === 'Backspace') return 'delete';
  if (key !== '.' && /^[ -~]+$/.test(key)) return key.toLowerCase();
  return /^Key(\w)$/.exec(code)?.[1]?.toLowerCase() ?? punctuation[code] ?? key;
}

/** The key press, written as a shortcut. */
export function chordOf(event: KeyboardEvent): string {
  const key = keyOf(event);
  // Shift is part of how a sign such as `?` is typed.
  const shifted = event.shiftKey && /^\w/.test(key);
  return [(event.metaKey || event.ctrlKey) && 'mod', event.altKey && 'alt', shifted && 'shift', key]
    .filter(Boolean)
    .join('+');
}

export function isTyping(target: EventTarget | null): boolean {
  const fields = 'textarea, select, input:not([type=checkbox], [type=radio]), [contenteditable=true]';
  return target instanceof Element && target.closest(fields) !== null;
}
