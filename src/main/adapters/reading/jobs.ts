// Work on a document's text that takes too long for the app's thread. Each job loads what it needs.
import type { Language } from '../../messages/wording.ts';
import type { NamedDocument } from '../../reading/excerpts.ts';
import type { AnswerToSave } from '../answer-files/blocks.ts';

export const readingJobs = {
  findSources: async (answer: string, files: readonly NamedDocument[], task: string) =>
    (await import('../../reading/sources/index.ts')).findSources(answer, files, task),
  choosePassages: async (files: readonly NamedDocument[], query: string, tokens: number) => {
    const { guessTokens } = await import('../../engine/estimate/tokens.ts');
    return (await import('../../reading/passages.ts')).choosePassages(files, query, tokens, guessTokens);
  },
  writeWord: async (answer: AnswerToSave) => (await import('../answer-files/word.ts')).writeWord(answer),
  writeExcel: async (answer: AnswerToSave) => (await import('../answer-files/excel.ts')).writeExcel(answer),
  writeHtml: async (answer: string, language: Language) =>
    (await import('../answer-files/html.ts')).writeHtml(answer, language),
};
