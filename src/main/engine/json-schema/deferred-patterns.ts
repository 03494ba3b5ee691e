// A schema's pattern can backtrack without end, so it must run behind the pattern port. That port is asynchronous and
// ajv is not: a pass of validation notes which matches it lacks, they are looked up, and the pass is repeated.
import type { RegExpEngine } from 'ajv/dist/types/index.js';
import type { PatternPort } from '../ports/patterns.ts';
import { translatePattern } from '../python/pattern.ts';

export interface DeferredPatterns {
  /** For ajv's `code.regExp`. It throws on a pattern that does not compile. */
  engine: RegExpEngine;
  /** Looks up the matches that were asked for since the last call. False if there were none. */
  settle(port: PatternPort, signal: AbortSignal): Promise<boolean>;
}

export function deferPatterns(): DeferredPatterns {
  const known = new Map<string, Map<string, boolean>>();
  const wanted = new Map<string, Set<string>>();

  const engine = (source: string): ReturnType<RegExpEngine> & { toString(): string } => {
    translatePattern(source);
    if (!known.has(source)) known.set(source, new Map());
    return {
      // ajv tells patterns apart by this.
      toString: () => `/${source}/`,
      test(text) {
        const matches = known.get(source)?.get(text);
        if (matches === undefined) wanted.set(source, (wanted.get(source) ?? new Set<string>()).add(text));
        return matches ?? true;
      },
    };
  };

  return {
    engine: Object.assign(engine, { code: 'deferredPattern' }),
    async settle(port, signal) {
      const batch = [...wanted];
      wanted.clear();
      for (const [source, texts] of batch) {
        const matches = await port.test(translatePattern(source), [...texts], signal);
        [...texts].forEach((text, index) => known.get(source)?.set(text, matches[index] === true));
      }
      return batch.length > 0;
    },
  };
}
