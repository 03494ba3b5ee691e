// Runs that the app or another command is running.
import { findRun } from '../../app/history/load.ts';
import type { Question } from '../../app/live/questions.ts';
import { summaryOf } from '../../app/live/run-summary.ts';
import { answerQuestion, cancelRun, openQuestions, sendEvent } from '../../app/runs/live.ts';
import type { JsonObject } from '../../chain/json.ts';
import { isLive } from '../../log/run-status.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Cli } from '../cli.ts';
import { canAsk, questionText, readAnswer } from '../terminal/ask.ts';
import { oneLine } from '../text.ts';
import { runJson } from './runs.ts';

export async function cancel(cli: Cli, idOrPrefix: string): Promise<void> {
  const app = await cli.app();
  const { id, status: before } = findRun(app, idOrPrefix);
  await cancelRun(app, id);
  const run = summaryOf(findRun(app, id));
  cli.print(runJson(run), () =>
    isLive(before) && run.status === 'cancelled'
      ? `Run ${id} was cancelled. Go on with: reprise runs resume ${id}`
      : `Run ${id} had already ended: ${run.status}.`,
  );
}

export async function emit(cli: Cli, idOrPrefix: string, events: JsonObject): Promise<void> {
  const app = await cli.app();
  const { id } = findRun(app, idOrPrefix);
  for (const [name, payload] of Object.entries(events)) await sendEvent(app, id, { name, payload });
  const names = Object.keys(events);
  cli.print({ id, events: names }, () => `Run ${id} was sent: ${names.join(', ')}.`);
}

/** A number is a step, since ids are given by at least as many characters as `lineOf` shows. */
const isNamed = ({ step_number, request_id }: Question, name: string): boolean =>
  String(step_number) === name || (name.length >= 8 && request_id.startsWith(name));

const lineOf = ({ request_id, step_number, prompt }: Question): string =>
  `${request_id.slice(0, 8)}  step ${step_number}: ${oneLine(prompt, 80)}`;

export async function answer(
  cli: Cli,
  idOrPrefix: string,
  text: string | undefined,
  { question: name }: { question?: string },
): Promise<void> {
  const app = await cli.app();
  const { id } = findRun(app, idOrPrefix);
  const open = (await openQuestions(app, id)).filter((one) => name === undefined || isNamed(one, name));
  if (text === undefined && (cli.json || !canAsk()))
    return cli.print(open, () => open.map(questionText).join('\n').trim() || 'No question is open.');

  const [question, another] = open;
  if (!question) throw new RepriseError('run-asks-nothing', { run: id });
  if (another) throw new RepriseError('run-asks-several', { questions: open.map(lineOf).join('\n') });
  const value = text ?? (await readAnswer(cli, question));
  if (value === null) {
    cli.outcome = 'cancelled';
    return;
  }
  await answerQuestion(app, id, { requestId: question.request_id, value, source: 'terminal' });
  cli.print({ id, request_id: question.request_id }, () => `Step ${question.step_number} has its answer.`);
}
