// Getting a JSON value that fits a schema out of a model.
import { RepriseError } from '../../messages/errors/index.ts';
import { describe, message } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { Validator } from '../json-schema/index.ts';
import type { ModelQuestion, StepContext } from '../step-context.ts';
import { jsonCandidates, theOnly, type FoundJson } from './find-json.ts';
import { assistantMessage, userMessage } from './messages.ts';

const wording = {
  en: {
    unusable: 'That reply cannot be used:',
    repair: 'Send the whole JSON value again, corrected, and nothing else.',
  },
  ru: {
    unusable: 'Этот ответ не подходит:',
    repair: 'Пришлите всё значение JSON заново, с исправлениями, и больше ничего.',
  },
};

/** With none, the faults are those of the longest among the likeliest values. */
export async function valueThatFits(
  reply: string,
  validate: Validator,
  { ports, signal }: StepContext,
): Promise<{ found?: FoundJson; faults: Message[] }> {
  let faults: Message[] | undefined;
  for (const group of jsonCandidates(reply)) {
    const fitting: FoundJson[] = [];
    for (const candidate of group.toSorted((a, b) => b.source.length - a.source.length)) {
      const own = await validate(candidate.value, ports.patterns, signal);
      if (own.length === 0) fitting.push(candidate);
      else faults ??= own;
    }
    if (fitting.length === 0) continue;
    const found = theOnly(fitting);
    return { found, faults: found ? [] : [message('mismatch-several')] };
  }
  return { faults: faults ?? [message('mismatch-no-json')] };
}

export const inOneLine = (faults: Message[]): Message =>
  faults.reduce((first, next) => message('mismatch-and', { first, next }));

/** Asks for the value and, while the reply is unusable and repairs are left, again with what was wrong. */
export async function askForValue(
  question: Omit<ModelQuestion, 'purpose'>,
  validate: Validator,
  context: StepContext,
  repairs = 1,
): Promise<FoundJson> {
  const { unusable, repair } = wording[context.inputs.language];
  let request: ModelQuestion = { ...question, purpose: message('answer') };
  let firstFaults: Message | undefined;
  for (let count = 1; ; count++) {
    const { text: reply } = await context.askModel(request);
    const { found, faults } = await valueThatFits(reply, validate, context);
    if (found && firstFaults) context.note(note('reply-repaired', { faults: firstFaults }));
    if (found) return found;
    if (count > repairs)
      throw new RepriseError(count === 2 ? 'reply-unfit-twice' : 'reply-unfit', {
        faults: inOneLine(faults),
      });

    firstFaults ??= inOneLine(faults);
    const complaint = [unusable, ...faults.map((fault) => `- ${describe(fault, 'terminal')}`), repair];
    const messages = [...question.messages, assistantMessage(reply), userMessage([complaint.join('\n')])];
    request = { ...question, purpose: message('repair'), messages };
  }
}
