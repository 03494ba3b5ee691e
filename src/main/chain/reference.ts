// The syntax of references. The engine gives them values; preflight and the editor only read them.

export type Reference =
  | { kind: 'literal'; text: string }
  | { kind: 'history-entry'; index: number }
  | { kind: 'history' }
  | { kind: 'memory'; namespace: string; key: string }
  | { kind: 'long-term-memory' }
  | { kind: 'event'; name: string }
  | { kind: 'metadata'; path: string[] }
  | { kind: 'input'; path: string[] }
  /** Anything else, which can only be a key of the run's metadata. It may start with `$`. */
  | { kind: 'word'; word: string };

const firstFormatWithEscapes = 10;

const pathOf = (text: string): string[] => (text ? text.split('.') : []);

function literalText(source: string, formatVersion: number): string {
  if (source.startsWith('"') && formatVersion >= firstFormatWithEscapes) {
    try {
      return JSON.parse(source) as string;
    } catch {
      // Not a JSON string, so its backslashes are plain characters.
    }
  }
  return source.slice(1, -1);
}

/** Splits `namespace.key` at its first dot. */
export function memoryAddress(text: string, defaultNamespace: string): { namespace: string; key: string } {
  const dot = text.indexOf('.');
  return dot < 0
    ? { namespace: defaultNamespace, key: text }
    : { namespace: text.slice(0, dot), key: text.slice(dot + 1) };
}

export function parseReference(source: string, formatVersion = 0): Reference {
  if (/^(['"])(.*\1)?$/s.test(source)) return { kind: 'literal', text: literalText(source, formatVersion) };

  const index = /^\$history\[(-?\d+)\]/.exec(source)?.[1];
  if (index !== undefined) return { kind: 'history-entry', index: Number(index) };
  if (source.startsWith('$history')) return { kind: 'history' };
  if (source === '$outer_context') return { kind: 'input', path: [] };

  const dot = source.indexOf('.');
  const rest = source.slice(dot + 1);
  switch (source.slice(0, dot + 1)) {
    case '$memory.':
      return { kind: 'memory', ...memoryAddress(rest, 'default') };
    case '$ltm.':
      return { kind: 'long-term-memory' };
    case '$event.':
      return { kind: 'event', name: rest };
    case '$metadata.':
      return { kind: 'metadata', path: pathOf(rest) };
    case '$steps.':
      return { kind: 'metadata', path: ['step_results', ...pathOf(rest)] };
    case '$outer_context.':
      return { kind: 'input', path: pathOf(rest) };
    default:
      return { kind: 'word', word: source };
  }
}

/** The path from the run's metadata that a reference walks, with `step_N` spelled out. */
export function metadataPath(reference: Reference): string[] | undefined {
  if (reference.kind !== 'metadata' && reference.kind !== 'word') return undefined;
  const path = reference.kind === 'word' ? [reference.word] : reference.path;
  const number = /^step_(-?\d+)$/.exec(path[0] ?? '')?.[1];
  return number === undefined ? path : ['step_results', number, 'result_data', ...path.slice(1)];
}

/** The step whose `result_data` a source reads, and the path into it. */
export function dataRead(source: string): { step: number; path: string[] } | undefined {
  const [root, number, field, ...path] = metadataPath(parseReference(source)) ?? [];
  return root === 'step_results' && field === 'result_data' ? { step: Number(number), path } : undefined;
}
