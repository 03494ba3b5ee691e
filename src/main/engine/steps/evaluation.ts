import { z } from 'zod';
import type { Step } from '../../chain/chain.ts';
import { fields, integer, reference, stepNumber } from '../../chain/fields.ts';
import type { JsonObject } from '../../chain/json.ts';
import { blankSource } from '../../chain/step-traits.ts';
import { textOf } from '../../log/chat.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { describe, message, verbatim } from '../../messages/index.ts';
import type { Language, Message } from '../../messages/wording.ts';
import { StepFailure } from '../errors.ts';
import { historyEntry } from '../history-entry.ts';
import { ModelError } from '../ports/model.ts';
import { judgePrompt, rewritePrompt, type AssessedStep } from '../prompts/evaluation.ts';
import { showSource } from '../prompts/input.ts';
import { wholePieces, type PromptPiece } from '../prompts/messages.ts';
import { expressionHolds, ruleDialect } from '../python/condition.ts';
import { reviewExpression } from '../python/expression/review.ts';
import { conditionFindings, shortened } from '../python/findings.ts';
import { readInt } from '../python/numbers.ts';
import { firstCharacters, isTruthy, pythonText, strip, words } from '../python/text.ts';
import { checkBareResult, lastEntry } from '../sources.ts';
import type { StepContext } from '../step-context.ts';
import type { CheckContext, RequestNeed, StepType } from '../step-type.ts';

const configSchema = fields(
  {
    evaluates_step: stepNumber,
    criteria: z.array(z.string()).min(1),
    input_source: reference.default(lastEntry),
    evaluation_method: z.enum(['rule', 'llm']).default('rule'),
    on_fail: z.enum(['continue', 'abort', 'retry_with_feedback']).default('continue'),
    max_retries: integer(0).default(1),
  },
  [
    'evaluates_step',
    'input_source',
    'evaluation_method',
    'criteria',
    'on_fail',
    { key: 'max_retries', when: { on_fail: ['retry_with_feedback'] } },
  ],
);

type Config = z.output<typeof configSchema>;
type Verdict = { passed: true } | { passed: false; critique: Message };
type Report = { result: string; summary: Message; data: JsonObject };

const maxCritiqueLength = 300;

const rewritesOf = ({ on_fail, max_retries }: Config): number =>
  on_fail === 'retry_with_feedback' ? max_retries : 0;

/** No form means that the rule is an expression. */
function readRule(rule: string): { form: string | undefined; operand: string } {
  const [, form, operand = ''] = /^(contains|startswith|endswith|min_words):([^\n]+)\n?$/.exec(rule) ?? [];
  return { form, operand };
}

function ruleHolds(rule: string, text: string): boolean {
  const { form, operand } = readRule(rule);
  switch (form) {
    case 'contains':
      return text.toLowerCase().includes(operand.toLowerCase());
    case 'startswith':
      return text.startsWith(operand);
    case 'endswith':
      return text.endsWith(operand);
    case 'min_words':
      return words(text).length >= (readInt(operand) ?? Infinity);
    default:
      return expressionHolds(rule, ruleDialect(text));
  }
}

function readVerdict(reply: string): Verdict {
  const lines = reply.split(/\r\n?|\n/).map(strip);
  const labelled = (label: string): string | undefined =>
    lines.find((line) => line.toLowerCase().startsWith(label));
  const overall = labelled('overall:');
  if (overall ? /pass/i.test(overall) && !/fail/i.test(overall) : !/fail/i.test(reply))
    return { passed: true };
  const critique = labelled('critique:')?.slice('critique:'.length);
  const opening = firstCharacters(strip(reply), maxCritiqueLength);
  return {
    passed: false,
    critique: verbatim(critique === undefined ? (overall ?? opening) : strip(critique)),
  };
}

/** A failed request is an outcome here. A blank or cut-off reply still fails the step. */
async function ask(
  purpose: Message,
  content: PromptPiece[],
  context: StepContext,
): Promise<string | ModelError> {
  try {
    return (await context.askModel({ purpose, settings: [], messages: [{ role: 'user', content }] })).text;
  } catch (error) {
    context.signal.throwIfAborted();
    if (error instanceof ModelError) return error;
    throw error;
  }
}

async function assess(assessed: AssessedStep, config: Config, context: StepContext): Promise<Verdict> {
  if (config.evaluation_method === 'llm') {
    const reply = await ask(message('judge'), judgePrompt(assessed), context);
    return typeof reply === 'string' ? readVerdict(reply) : { passed: false, critique: reply.reason };
  }
  const failed = config.criteria.filter((rule) => !ruleHolds(rule, assessed.text));
  return failed.length > 0
    ? { passed: false, critique: message('criteria-failed', { rules: failed.join('; ') }) }
    : { passed: true };
}

async function rewrite(
  first: AssessedStep,
  firstCritique: Message,
  config: Config,
  context: StepContext,
): Promise<Report> {
  let [latest, critique] = [first, firstCritique];
  for (let round = 0; round < config.max_retries; round++) {
    const text = await ask(
      message('rewrite'),
      rewritePrompt(latest, describe(critique, 'terminal')),
      context,
    );
    if (typeof text !== 'string') break;
    latest = { ...first, text, value: text };
    const verdict = await assess(latest, config, context);
    if (verdict.passed)
      return {
        result: 'EVALUATION PASS (after retry)',
        summary: message('did-pass-rewritten'),
        data: { critique: '', verdict: 'PASS', improved_response: text },
      };
    critique = verdict.critique;
  }
  const said = describe(critique, 'terminal');
  const data = {
    critique: said,
    verdict: 'FAIL',
    ...(latest !== first && { improved_response: latest.text }),
  };
  return { result: `EVALUATION FAIL: ${said}`, summary: message('did-not-pass', { critique }), data };
}

async function evaluate(config: Config, context: StepContext): Promise<Report> {
  const { language } = context.inputs;
  const value = context.resolve(config.input_source);
  const text = isTruthy(value) ? pythonText(value) : '';
  const assessed = {
    text,
    ...showSource(config.input_source, text, context),
    criteria: config.criteria,
    language,
  };
  const verdict = await assess(assessed, config, context);
  if (verdict.passed) return { result: 'PASS', summary: message('did-pass'), data: {} };

  const { critique } = verdict;
  if (config.on_fail === 'retry_with_feedback') return rewrite(assessed, critique, config, context);
  const said = describe(critique, 'terminal');
  const data = { critique: said, verdict: 'FAIL' };
  if (config.on_fail === 'continue')
    return {
      result: `EVALUATION FAILED (continuing): ${said}`,
      summary: message('did-not-pass', { critique }),
      data,
    };
  const result = `EVALUATION FAILED: ${said}`;
  throw new StepFailure(message('evaluation-failed', { critique }), { result, data });
}

function requestsOf(config: Config): RequestNeed[] {
  const blank = (language: Language): AssessedStep => ({
    text: '',
    value: '',
    files: [],
    criteria: config.criteria,
    language,
  });
  const shared = { settings: [], references: [config.input_source], subject: config.criteria.join('\n') };
  const judging = {
    ...shared,
    text: (language: Language) => textOf(wholePieces(judgePrompt(blank(language)))),
  };
  const rewriting = {
    ...shared,
    text: (language: Language) => textOf(wholePieces(rewritePrompt(blank(language), ''))),
  };
  const judges = Number(config.evaluation_method === 'llm');
  const rewrites = rewritesOf(config);
  return [
    { ...judging, least: judges, most: judges },
    { ...rewriting, least: 0, most: rewrites, ownReplies: 2 },
    { ...judging, least: 0, most: judges * rewrites, ownReplies: 1 },
  ].filter(({ most }) => most > 0);
}

function reviewRule(rule: string): { findings: Finding[]; expectsBareResult: boolean } {
  const { form, operand } = readRule(rule);
  const source = shortened(rule);
  if (form) {
    const isBadCount = form === 'min_words' && readInt(operand) === undefined;
    return {
      findings: isBadCount ? [finding('evaluation-word-count', { source })] : [],
      expectsBareResult: form.endsWith('with') && !/^(Step|Шаг) /.test(operand),
    };
  }
  const remarks = reviewExpression(rule, ruleDialect(''));
  const isProse = remarks.some(({ kind, sample }) => kind === 'syntax' || sample === rule);
  return {
    findings: isProse ? [finding('evaluation-rule-is-prose', { source })] : conditionFindings(rule, remarks),
    expectsBareResult: remarks.some(({ kind }) => kind === 'converts-value'),
  };
}

function checkRules(config: Config, context: CheckContext): Finding[] {
  const reviews = config.criteria.map((rule) => ({ rule, ...reviewRule(rule) }));
  const uses = reviews.filter((review) => review.expectsBareResult).map((review) => review.rule);
  return [
    ...reviews.flatMap((review) => review.findings),
    ...checkBareResult(config.input_source, uses, context),
  ];
}

function* checkEvaluation(
  { number, own }: Step<{ step_config: Config }>,
  context: CheckContext,
): Generator<Finding> {
  const config = own.step_config;
  const { evaluates_step: named, input_source: source } = config;
  if ((context.stepBehind(source) ?? named) !== named)
    yield finding('evaluation-other-source', { named, source });
  if (config.evaluation_method === 'rule') yield* checkRules(config, context);

  const model = context.chain.default_llm_config?.model;
  if (model && model !== context.inputs.model.model && requestsOf(config).length > 0)
    yield finding('evaluation-other-model', { model });
  if (rewritesOf(config) > 0 && !context.isRead(`$steps.${number}.result_data.improved_response`))
    yield finding('rewrite-unused', { number });
}

export const evaluationStep: StepType<{ step_config: Config }> = {
  traits: { family: 'model', everyday: true, role: { is: 'bookkeeping' } },
  blank: () => ({
    step_config: {
      evaluates_step: blankSource.step,
      input_source: blankSource.reference,
      evaluation_method: 'llm',
      criteria: [''],
    },
  }),
  schema: fields({ step_config: configSchema }),

  needs: ({ own: { step_config: config } }) => ({
    references: [{ key: 'step_config.input_source', source: config.input_source }],
    requests: requestsOf(config),
  }),

  check: (step, context) => [...checkEvaluation(step, context)],

  async run(step, context) {
    const report = await evaluate(step.own.step_config, context);
    // CARL writes this entry in English whatever the run's language.
    const entry = historyEntry(step, 'en', { label: 'EVALUATION', body: report.result });
    return { ...report, entry };
  },
};
