// Fits a run and its files into one request.
import { passagesInThread } from '../../adapters/reading/index.ts';
import { guessTokens, tokensPerPicture } from '../../engine/estimate/tokens.ts';
import { withChosenPages, type AttachedFile } from '../../engine/run-inputs.ts';
import type { FollowUp } from '../../library/runs/follow-ups.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import type { LoadedRun } from '../history/load.ts';
import { briefingOf, questionText } from './briefing.ts';
import { runDocuments } from './documents.ts';

/** More passages than this add cost, and seldom the answer. */
const mostPassageTokens = 24_000;
/** With fewer tokens than this for the run and its files, a reply would be a guess. */
const leastRoom = 200;
/** For what the engine puts around a step's text. */
const frameTokens = 120;

export interface Material {
  input: string;
  files: AttachedFile[];
  aim: string;
  passages: FollowUp['passages'];
  /** As guessed. */
  tokens: number;
}

/** "And last year?" has its subject in the question before it, and a figure of the answer in its own line. */
function queryFor({ answer, followUps }: LoadedRun, question: string): string {
  const earlier = question.split(/\s+/).length < 6 ? followUps.at(-1)?.question : '';
  const figures = question.match(/\d+(?:[., ]\d+)+/g) ?? [];
  const line = answer.split('\n').find((text) => figures.some((figure) => text.includes(figure)));
  return [question, earlier, line?.slice(0, 300)].filter(Boolean).join('\n');
}

/** Everything if it fits in `tokens`, else a shorter briefing and the passages that best match the question. */
export async function materialFor(
  app: App,
  run: LoadedRun,
  question: string,
  tokens: number,
  signal?: AbortSignal,
): Promise<Material> {
  const { inputs } = run.setup;
  const { systemPrompt } = inputs;
  // Pages may have been left out so that no model sees them.
  const files = withChosenPages(inputs);
  const pictures = files.filter(({ imageUrl }) => imageUrl);
  const fixed =
    frameTokens +
    guessTokens(systemPrompt + questionText(run, question, true)) +
    pictures.length * tokensPerPicture;
  const room = tokens - fixed;
  if (room < leastRoom) throw new RepriseError('question-too-long');

  const fileTokens = files.reduce((sum, { name, text }) => sum + guessTokens(name) + guessTokens(text), 0);
  const { aboutRun: input, conversation } = briefingOf(
    run,
    Math.max(room / 2, room - fileTokens),
    guessTokens,
  );
  const left = room - guessTokens(input + conversation);
  if (fileTokens <= Math.max(0, left)) {
    const aim = conversation + questionText(run, question, false);
    return { input, files, aim, passages: null, tokens: tokens - left + fileTokens };
  }

  const documents = inputs.pages ? files : await runDocuments(app, run.setup, signal);
  const chosen = await passagesInThread(
    documents,
    queryFor(run, question),
    Math.min(left, mostPassageTokens),
    signal,
  );
  const name = chosen.files.map((file) => file.name).join(', ');
  return {
    input,
    files: [...pictures, ...(chosen.text ? [{ name, text: chosen.text }] : [])],
    aim: conversation + questionText(run, question, true),
    passages: chosen.files,
    tokens: tokens - left + guessTokens(chosen.text),
  };
}
