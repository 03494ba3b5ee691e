import { z } from 'zod';
import type { Step } from '../../chain/chain.ts';
import { boolean, fields, integer, prose } from '../../chain/fields.ts';
import type { JsonObject } from '../../chain/json.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { describe, message } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import type { Language, Message } from '../../messages/wording.ts';
import { missingPart, setsDefaults } from '../agents/nested-checks.ts';
import { holdVote } from '../agents/vote.ts';
import { StepFailure } from '../errors.ts';
import { historyEntry } from '../history-entry.ts';
import { answerLlmStep } from '../llm/answer.ts';
import { checkLlmFields } from '../llm/check.ts';
import type { LlmFields } from '../llm/fields.ts';
import { llmNeeds } from '../llm/needs.ts';
import type { LlmStep } from '../llm/task.ts';
import { BudgetSpent } from '../ports/model.ts';
import { userMessage } from '../prompts/messages.ts';
import { checkTemplate, readTemplate, requireSound, type Template } from '../prompts/template.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

const schema = fields({
  step_config: fields(
    {
      n_samples: integer(2).default(5),
      aggregation: z.enum(['majority_vote', 'best_of_n', 'llm_judge']).default('majority_vote'),
      normalize_for_vote: boolean.default(true),
      vote_normalization: z.enum(['none', 'basic', 'aggressive']).default('basic'),
      judge_prompt: prose.default(''),
      strict: boolean.default(false),
    },
    ['n_samples', 'aggregation', { key: 'judge_prompt', when: { aggregation: ['best_of_n', 'llm_judge'] } }],
  ),
});

type Config = z.output<typeof schema>['step_config'];

/** Samples are all sent at once, so their number needs a bound. */
const maxSamples = 1000;

/** The ways to arrive at a winner without a real decision. `strict` refuses them. */
const fallbacks = {
  vote_degenerate_fallback_first: { note: 'samples-all-differ', failure: 'strict-all-differ' },
  judge_unparseable_fallback_first: { note: 'judge-named-none', failure: 'strict-none-named' },
  judge_error_fallback_vote: { note: 'judge-failed', failure: 'strict-judge-failed' },
} as const;

interface Choice {
  winner: string;
  outcome: 'voted' | 'judged' | keyof typeof fallbacks;
  details: JsonObject;
}

const builtInJudge = {
  en:
    '## Candidate answers\n{candidates}\n\n' +
    'Which of these answers is the most accurate and complete? Reply with its number alone, from 1 to {n}.',
  ru:
    '## Варианты ответа\n{candidates}\n\n' +
    'Какой из этих ответов самый точный и полный? Напишите только его номер, от 1 до {n}.',
};

const judgeText = (config: Config, language: Language): string =>
  config.judge_prompt.trim() || builtInJudge[language];

const judgeTemplate = (config: Config, language: Language): Template<'n' | 'candidates'> =>
  readTemplate('judge_prompt', judgeText(config, language), ['n', 'candidates']);

const usesJudge = (config: Config): boolean => config.aggregation !== 'majority_vote';

/** The base step in this step's place. The chain reader has made sure that it is an llm step. */
const sampleOf = ({ number, inner: base }: Step): LlmStep | undefined =>
  base ? { number, title: base.title, own: base.own as LlmFields } : undefined;

const checkCount = ({ n_samples: count }: Config): Finding[] =>
  count > maxSamples ? [finding('too-many-samples', { count, limit: maxSamples })] : [];

/** The message of a failure that the step can do without. One that stops the step or the run is thrown on. */
function tolerate(error: unknown, { signal }: StepContext): Message {
  signal.throwIfAborted();
  if (error instanceof BudgetSpent) throw error;
  return reasonOf(error);
}

async function drawCandidates(sample: LlmStep, total: number, context: StepContext): Promise<string[]> {
  const drawn = await Promise.allSettled(
    Array.from({ length: total }, (_, index) => answerLlmStep(sample, context, index + 1)),
  );
  const errors = drawn.flatMap((draw) =>
    draw.status === 'rejected' ? [tolerate(draw.reason, context)] : [],
  );
  const [reason] = errors;
  if (reason && errors.length === total)
    throw new RepriseError('all-samples-failed', { total, cause: reason });
  if (reason !== undefined) context.note(note('samples-failed', { failed: errors.length, total, reason }));
  return drawn.flatMap((draw) => (draw.status === 'fulfilled' ? [draw.value.text] : []));
}

function chooseByVote(candidates: string[], config: Config): Choice {
  const { winner, tally } = holdVote(
    candidates,
    config.normalize_for_vote ? config.vote_normalization : 'none',
  );
  return {
    winner,
    outcome: tally.vote_degenerate ? 'vote_degenerate_fallback_first' : 'voted',
    details: tally,
  };
}

function readJudgement(reply: string, candidates: string[]): Choice {
  const index = Number(/(?<![\p{L}\d_])\d+(?![\p{L}\d_])/u.exec(reply)?.[0]) - 1;
  const winner = candidates[index];
  return winner === undefined
    ? {
        winner: candidates[0] ?? '',
        outcome: 'judge_unparseable_fallback_first',
        details: { judge_reply: reply },
      }
    : { winner, outcome: 'judged', details: { judge_reply: reply, judge_selected_index: index } };
}

async function chooseByJudge(candidates: string[], config: Config, context: StepContext): Promise<Choice> {
  const request = judgeTemplate(config, context.inputs.language).fill({
    n: [String(candidates.length)],
    candidates: [candidates.map((text, index) => `[${index + 1}] ${text}`).join('\n\n')],
  });
  try {
    const messages = [userMessage(request)];
    const { text } = await context.askModel({
      purpose: message('judge'),
      messages,
      settings: [],
      acceptAnyReply: true,
    });
    return readJudgement(text, candidates);
  } catch (error) {
    const judge_error = describe(tolerate(error, context), 'terminal');
    const { winner, details } = chooseByVote(candidates, config);
    return { winner, outcome: 'judge_error_fallback_vote', details: { ...details, judge_error } };
  }
}

export const parallelSamplingStep: StepType<z.output<typeof schema>> = {
  traits: { family: 'agents', nests: 'base_step' },
  blank: () => ({ step_config: {} }),
  schema,

  needs(step, chain) {
    const sample = sampleOf(step);
    if (!sample) return {};
    const config = step.own.step_config;
    const count = config.n_samples;
    const { requests = [], ...rest } = llmNeeds(sample, chain);
    const judge = {
      least: 1,
      most: 1,
      settings: [],
      text: (language: Language) => judgeText(config, language),
      ownReplies: count,
    };
    return {
      ...rest,
      requests: [
        ...requests.map((request) => ({
          ...request,
          least: request.least * count,
          most: request.most * count,
        })),
        ...(usesJudge(config) ? [judge] : []),
      ],
    };
  },

  check(step, { chain, inputs }) {
    const sample = sampleOf(step);
    if (!sample) return [missingPart(step, 'base_step')];
    const config = step.own.step_config;
    const findings = [...checkCount(config), ...checkLlmFields(sample.own, chain)];
    if (!usesJudge(config)) return findings;
    return [
      ...findings,
      ...checkTemplate('judge_prompt', judgeTemplate(config, inputs.language), 'candidates'),
      ...(setsDefaults(chain) ? [finding('defaults-skip-judge')] : []),
    ];
  },

  async run(step, context) {
    const sample = sampleOf(step);
    if (!sample) throw new RepriseError(missingPart(step, 'base_step'));
    const config = step.own.step_config;
    const { language } = context.inputs;
    const [tooMany] = checkCount(config);
    if (tooMany) throw new RepriseError(tooMany);
    if (usesJudge(config)) requireSound(judgeTemplate(config, language));

    const candidates = await drawCandidates(sample, config.n_samples, context);
    const { winner, outcome, details } = usesJudge(config)
      ? await chooseByJudge(candidates, config, context)
      : chooseByVote(candidates, config);
    const data = {
      n_samples: config.n_samples,
      n_successes: candidates.length,
      aggregation: config.aggregation,
      candidates,
      aggregation_outcome: outcome,
      ...details,
    };
    if (outcome !== 'voted' && outcome !== 'judged') {
      const fallback = fallbacks[outcome];
      if (config.strict) throw new StepFailure(message(fallback.failure), { data });
      context.note(note(fallback.note));
    }
    return { result: winner, data, entry: historyEntry(step, language, { body: winner }) };
  },
};
