import type { Message } from '../wording.ts';

const wrappers = new Set(['run-file-refused', 'run-file-doubtful']);

/** For a row that names its file already: what is wrong with that file, without the name and a single run's remedy. */
export function aboutOwnFile(said: Message, name: string): Message {
  const { cause, name: about } = said.params;
  return wrappers.has(said.code) && about === name && typeof cause === 'object' && !Array.isArray(cause)
    ? cause
    : said;
}
