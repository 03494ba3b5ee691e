import { createInterface } from 'node:readline';
import pLimit from 'p-limit';
import { fitsLength, type PersonPort, type Question } from '../../app/live/questions.ts';
import type { Cli } from '../cli.ts';
import { dateTime } from '../text.ts';
import type { StatusArea } from './status-area.ts';

export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

export function questionText({
  step_number,
  step_title,
  prompt,
  shown,
  deadline,
  sensitive,
  confirms,
}: Question): string {
  return [
    `\nStep ${step_number}, ${step_title}, asks:`,
    prompt,
    ...Object.entries(shown).map(([name, value]) => `  ${name}: ${value}`),
    ...(confirms ? ['Answer “yes” to start it. Anything else fails the step.'] : []),
    ...(deadline ? [`Answer by ${dateTime(Date.parse(deadline))}.`] : []),
    ...(sensitive ? ['What you type is not shown.'] : []),
  ].join('\n');
}

/** Null if the input ends, or the question is withdrawn, before an answer of the right length. */
export async function readAnswer(cli: Cli, question: Question, signal?: AbortSignal): Promise<string | null> {
  const output = question.sensitive ? undefined : process.stderr;
  const reader = createInterface({ input: process.stdin, output, terminal: true, historySize: 0, signal });
  // While a line is being edited, the terminal turns no key into a signal.
  reader.on('SIGINT', () => process.emit('SIGINT', 'SIGINT') || reader.close());
  const prompt = (): void => (question.sensitive ? void process.stderr.write('> ') : reader.prompt());
  try {
    cli.say(questionText(question));
    prompt();
    for await (const line of reader) {
      if (question.sensitive) cli.say('');
      if (fitsLength(question, line)) return line;
      cli.say(`The answer must have from ${question.min_length} to ${question.max_length} characters.`);
      prompt();
    }
    cli.say('');
    return null;
  } finally {
    reader.close();
  }
}

/** Asks one question at a time. Null where there is no terminal. */
export function terminalPerson(cli: Cli, area: StatusArea): PersonPort | null {
  if (!canAsk()) return null;
  const inTurn = pLimit(1);
  return {
    async ask(question, signal) {
      const value = await inTurn(() =>
        signal.aborted ? null : area.hiddenDuring(() => readAnswer(cli, question, signal)),
      );
      signal.throwIfAborted();
      return value === null ? null : { value, source: 'terminal', actor_id: null };
    },
  };
}
