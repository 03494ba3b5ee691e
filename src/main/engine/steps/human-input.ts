import type { Step } from '../../chain/chain.ts';
import type { JsonObject } from '../../chain/json.ts';
import { redacted } from '../../log/memory.ts';
import { reasonOf } from '../../messages/errors/index.ts';
import { finding } from '../../messages/findings/index.ts';
import { describe, message } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import type { Message } from '../../messages/wording.ts';
import { questionSchema, questionSchemaFor, type QuestionConfig } from '../agents/question-fields.ts';
import { StepFailure, TimedOut } from '../errors.ts';
import { fitsLength, type Answer, type PersonPort, type Question } from '../ports/person.ts';
import { resultText } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';
import { withTimeLimit } from '../timing.ts';

type Own = { step_config: QuestionConfig };

/** A question without what differs from one asking to the next. */
type QuestionText = Omit<Question, 'request_id' | 'deadline'>;

type Unanswered = { status: 'unavailable' | 'timed_out' | 'invalid_response' | 'failed'; reason: Message };

/** How an asking ended. It is recorded whole, so that a replayed step gives the same `result_data`. */
type Asking = {
  request_id: string;
  elapsed_seconds: number;
  timed_out: boolean;
};

type Answered = Asking &
  Omit<Answer, 'source'> & { source: Answer['source'] | 'fallback'; responded_at: string };

const namespace = 'human_input';

const wording = {
  en: { prompt: 'The chain needs your answer to go on.', step: 'Step', answered: 'Human input (answered)' },
  ru: {
    prompt: 'Чтобы продолжить, цепочке нужен ваш ответ.',
    step: 'Шаг',
    answered: 'Ввод пользователя (получен)',
  },
};

function wordQuestion(
  { number, title, own: { step_config: config } }: Step<Own>,
  context: StepContext,
): QuestionText {
  const shown = Object.entries(config.prompt_input_mapping).map(
    ([name, source]) => [name, resultText(context.resolve(source))] as const,
  );
  return {
    step_number: number,
    step_title: title,
    prompt: config.prompt ?? wording[context.inputs.language].prompt,
    shown: Object.fromEntries(shown),
    min_length: config.min_length,
    max_length: config.max_length,
    sensitive: config.sensitive,
  };
}

async function waitForAnswer(
  question: Question,
  seconds: number | null,
  person: PersonPort,
  signal: AbortSignal,
): Promise<Answer | Unanswered> {
  try {
    const answer = await withTimeLimit({ seconds, what: message('the-question') }, signal, (limited) =>
      person.ask(question, limited),
    );
    if (!answer) return { status: 'unavailable', reason: message('nobody-to-ask') };
    if (fitsLength(question, answer.value)) return answer;
    const reason = message('answer-length-wrong', { least: question.min_length, most: question.max_length });
    return { status: 'invalid_response', reason };
  } catch (error) {
    signal.throwIfAborted();
    return { status: error instanceof TimedOut ? 'timed_out' : 'failed', reason: reasonOf(error) };
  }
}

function resultData(
  config: QuestionConfig,
  { prompt }: QuestionText,
  end: Answered | (Asking & Unanswered),
): JsonObject {
  const answer = 'value' in end ? end : undefined;
  const disclosed = config.sensitive ? undefined : answer;
  return {
    status: 'status' in end ? end.status : 'answered',
    request_id: end.request_id,
    elapsed_seconds: end.elapsed_seconds,
    value: disclosed?.value ?? null,
    actor_id: answer?.actor_id ?? null,
    responded_at: answer?.responded_at ?? null,
    provenance: disclosed ? { source: disclosed.source } : {},
    redacted: config.sensitive,
    error_message: 'reason' in end ? describe(end.reason, 'terminal') : null,
    ...(config.fallback_value !== undefined && { timed_out: end.timed_out, prompt }),
  };
}

/** Null also for a wait too long for a date to express. */
const deadlineAfter = (seconds: number | null): string | null =>
  seconds === null ? null : new Date(Date.now() + seconds * 1000).toJSON();

/** Throws unless there is an answer, so that the record holds nothing to replay and a resumed run asks again. */
async function ask(
  config: QuestionConfig,
  question: QuestionText,
  person: PersonPort,
  signal: AbortSignal,
): Promise<Answered> {
  const started = performance.now();
  const request_id = crypto.randomUUID();
  const open = { request_id, ...question, deadline: deadlineAfter(config.timeout) };
  const end = await waitForAnswer(open, config.timeout, person, signal);

  const timed_out = 'status' in end && end.status === 'timed_out';
  const asking = { request_id, elapsed_seconds: Math.round(performance.now() - started) / 1000, timed_out };
  const responded_at = new Date().toISOString();
  if ('value' in end) return { ...asking, ...end, responded_at };
  if (config.fallback_value !== undefined && (timed_out || end.status === 'unavailable'))
    return { ...asking, value: config.fallback_value, source: 'fallback', actor_id: null, responded_at };
  throw new StepFailure(end.reason, { data: resultData(config, question, { ...asking, ...end }) });
}

export const humanInputStep: StepType<Own> = {
  traits: { family: 'flow', everyday: true, stores: { keyIn: 'output_memory_key', namespace } },
  blank: () => ({ step_config: {} }),
  schema: questionSchema,
  schemaFor: questionSchemaFor,

  needs: ({ own: { step_config: config } }) => ({
    references: Object.entries(config.prompt_input_mapping).map(([name, source]) => ({
      key: `step_config.prompt_input_mapping.${name}`,
      source,
    })),
    question: { secret: config.sensitive },
    writes:
      config.output_memory_key === null
        ? []
        : [{ action: 'write', namespace, key: config.output_memory_key }],
  }),

  check({ own: { step_config: config } }, { person }) {
    if (person.reachable || person.answers > 0) return [];
    if (config.fallback_value === undefined) return [finding('nobody-to-ask')];
    return [finding('nobody-to-ask-fallback', { text: config.sensitive ? redacted : config.fallback_value })];
  },

  async run(step, context) {
    const config = step.own.step_config;
    const { sensitive, output_memory_key: key } = config;
    const question = wordQuestion(step, context);
    const answer = await context.perform(
      { kind: 'question', name: step.title, request: question },
      (signal) => ask(config, question, context.ports.person, signal),
      { secret: sensitive },
    );
    if (answer.source === 'fallback') context.note(note('fallback-answer-used'));

    const result = sensitive ? redacted : answer.value;
    const words = wording[context.inputs.language];
    return {
      result,
      data: resultData(config, question, answer),
      entry: `${words.step} ${step.number}. ${step.title}\n${words.answered}: ${result}\n`,
      changes:
        key === null
          ? []
          : [{ action: 'write', namespace, key, value: answer.value, ...(sensitive && { secret: true }) }],
    };
  },
};
