import type { Language } from '../../messages/wording.ts';
import type { NamedDocument, Portion } from '../../reading/excerpts.ts';
import type { SourcedClaim } from '../../reading/sources/index.ts';
import type { AnswerToSave } from '../answer-files/blocks.ts';
import { ThreadPool } from '../extract/threads.ts';

/** Not the readers' threads, so that a click on an answer never waits for a long PDF. */
const threads = new ThreadPool(2);

export const sourcesInThread = (
  answer: string,
  files: readonly NamedDocument[],
  task: string,
  signal?: AbortSignal,
): Promise<SourcedClaim[]> => threads.run('findSources', [answer, files, task], { signal });

/** `tokens` are as `guessTokens` counts them. */
export const passagesInThread = (
  files: readonly NamedDocument[],
  query: string,
  tokens: number,
  signal?: AbortSignal,
): Promise<Portion> => threads.run('choosePassages', [files, query, tokens], { signal });

export const answerFileInThread = (format: 'docx' | 'xlsx', answer: AnswerToSave): Promise<Uint8Array> =>
  threads.run(format === 'docx' ? 'writeWord' : 'writeExcel', [answer]);

export const htmlInThread = (answer: string, language: Language): Promise<string> =>
  threads.run('writeHtml', [answer, language]);
