import { guessTokens } from '../../../src/main/engine/estimate/tokens.ts';
import { ModelError } from '../../../src/main/engine/ports/model.ts';
import { message } from '../../../src/main/messages/index.ts';
import { paged } from '../../reading/documents.ts';
import type { SeenRequest, TestRun } from '../../support/run-chain.ts';

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

/** About 300 tokens a page. Each has a mark, which the model below repeats as seen. */
export const pageTexts = (count: number) =>
  upTo(count).map((page) => `MARK${page}\n${'The ferry waits under the bridge until morning.\n'.repeat(30)}`);
export const report = (count = 40, name = 'report.pdf') => paged(pageTexts(count), name);

const numbersAfter = (word: string, text: string) =>
  [
    ...new Set(Array.from(text.matchAll(RegExp(`(?:${word})(\\d+)`, 'g')), ([, number]) => Number(number))),
  ].toSorted((a, b) => a - b);
export const marksIn = ({ text }: { text: string }) => numbersAfter('MARK', text);
export const seenIn = (text: string) => numbersAfter('SEEN', text);

export const echo = ({ text }: { text: string }) =>
  ['Noted.', ...numbersAfter('MARK|SEEN', text).map((number) => `SEEN${number}`)].join(' ');

/** A model that refuses what passes its real window. */
export const within =
  (window: number, reply: (request: SeenRequest) => string | Promise<string> = echo) =>
  (request: SeenRequest) => {
    if (guessTokens(request.text) <= window) return reply(request);
    throw new ModelError(message('server-answered', { status: 400 }), { transient: false, tooLong: true });
  };

const measures = { windows: { scripted: 4000 }, tokenScale: 1 };

export const inParts = {
  reading: 'parts',
  files: [report()],
  measures,
  reply: within(4000),
} satisfies TestRun;

export const ask = (number: number, rest = {}) => ({
  number,
  title: 'List',
  aim: `STEP${number} List the marks.`,
  ...rest,
});

export const typed = (step_type: string, step_config: object, rest = {}) => ({
  number: 1,
  title: 'Work',
  step_type,
  step_config,
  ...rest,
});
