import { parentPort } from 'node:worker_threads';
import type { Pattern } from '../../engine/ports/patterns.ts';

export type PatternJob = { pattern: Pattern } & ({ test: string[] } | { findAll: string });
export type PatternReply = { value: boolean[] | string[][] } | { error: string };

const splitsCharacter = (text: string, index: number): boolean => (text.codePointAt(index - 1) ?? 0) > 0xffff;

/** The matches as Python finds them: after an empty one it looks for a longer one at the same place. */
function* matchesOf({ source, flags, reluctant }: Pattern, text: string): Generator<(string | undefined)[]> {
  const search = new RegExp(source, `${flags}g`);
  let advancing: RegExp | undefined;
  for (let match = search.exec(text); match; match = search.exec(text)) {
    // V8 can find an empty match between the halves of an emoji.
    if (!splitsCharacter(text, match.index)) yield match;
    if (match[0]) continue;
    search.lastIndex += splitsCharacter(text, match.index + 1) ? 2 : 1;
    if (!reluctant || splitsCharacter(text, match.index)) continue;

    advancing ??= new RegExp(`(?=(?<rest>[\\s\\S]*))(?:${source})(?!\\k<rest>)`, `${flags}y`);
    advancing.lastIndex = match.index;
    const [longer, , ...groups] = advancing.exec(text) ?? [];
    if (longer === undefined) continue;
    yield [longer, ...groups];
    search.lastIndex = advancing.lastIndex;
  }
}

/**
 * V8 takes milliseconds to compile each class of all the world's letters, and `\b` has four, so a list of keywords
 * would use up the time limit. The letters that occur in the texts match the same.
 */
function narrowed(pattern: Pattern, texts: string[]): Pattern {
  const anyLetter = '\\p{L}\\p{N}';
  if (!pattern.source.includes(anyLetter)) return pattern;
  const present = [...new Set(texts.join('\n'))].filter((character) => /[\p{L}\p{N}]/u.test(character));
  return { ...pattern, source: pattern.source.replaceAll(anyLetter, present.join('')) };
}

function answer(job: PatternJob): boolean[] | string[][] {
  if ('findAll' in job) {
    const matches = matchesOf(narrowed(job.pattern, [job.findAll]), job.findAll);
    return Array.from(matches, (match) => match.map((group) => group ?? ''));
  }
  const { source, flags } = narrowed(job.pattern, job.test);
  const expression = new RegExp(source, flags);
  return job.test.map((text) => expression.test(text));
}

function reply(job: PatternJob): PatternReply {
  try {
    return { value: answer(job) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

parentPort?.on('message', (job: PatternJob) => parentPort?.postMessage(reply(job)));
parentPort?.postMessage('ready');
