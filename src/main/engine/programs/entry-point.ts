const stringOrComment = /#[^\n]*|('''|""")(?:\\[^]|[^\\])*?\1|(['"])(?:\\[^]|[^\\\n])*?\2/g;

/** Each statement on a line of its own, without strings, comments or what lies within a second pair of brackets. */
function outlineOf(source: string): string[] {
  const bare = source
    .replace(/\r\n?/g, '\n')
    .replace(stringOrComment, (_, long, short) => (long || short ? '_' : ''));
  let depth = 0;
  const outline = bare.replaceAll('\\\n', ' ').replace(/[^]/g, (character) => {
    if (')]}'.includes(character)) depth--;
    const kept = depth > 1 || (depth === 1 && character === '\n') ? '' : character;
    if ('([{'.includes(character)) depth++;
    return kept;
  });
  return outline.split('\n').filter((line) => line.trim());
}

/** Whether Python source has exactly one top-level `def run(inputs)`, plain and undecorated. It need not parse. */
export function hasEntryPoint(source: string): boolean {
  const lines = outlineOf(source);
  const [index, another] = lines.flatMap((line, at) => (/^(async\s+)?def\s+run\b/.test(line) ? [at] : []));
  if (index === undefined || another !== undefined || lines[index - 1]?.startsWith('@')) return false;
  return /^def\s+run\s*\(\s*inputs\s*(:[^,=]+)?(,\s*)?\)\s*(->|:)/.test(lines[index] ?? '');
}
