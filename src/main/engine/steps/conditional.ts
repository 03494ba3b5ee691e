import { z } from 'zod';
import { code, fields, optional, reference, stepNumber } from '../../chain/fields.ts';
import type { Json } from '../../chain/json.ts';
import { blankSource } from '../../chain/step-traits.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import { historyEntry } from '../history-entry.ts';
import { conditionDialect, expressionHolds } from '../python/condition.ts';
import { reviewExpression } from '../python/expression/review.ts';
import { checkPattern, conditionFindings } from '../python/findings.ts';
import { translatePattern } from '../python/pattern.ts';
import { pythonText, strip } from '../python/text.ts';
import { checkBareResult, lastEntry } from '../sources.ts';
import type { StepContext } from '../step-context.ts';
import type { CheckContext, StepType } from '../step-type.ts';

const configSchema = fields(
  {
    branches: z.array(fields({ condition: code, next_step: stepNumber })).meta({ role: 'branches' }),
    default_step: optional(stepNumber),
    condition_context_key: reference.default(lastEntry),
  },
  ['condition_context_key', 'branches', 'default_step'],
);

type Config = z.output<typeof configSchema>;

const labels = { en: 'CONDITIONAL', ru: 'УСЛОВИЕ' };

/** No form means that the condition is an expression. */
function readShorthand(condition: string): { form: string | undefined; operand: string } {
  const form = /^(?:(?:contains|equals|startswith|endswith|matches):|(?:non)?empty$)/.exec(condition)?.[0];
  return { form, operand: condition.slice(form?.length) };
}

/** For every form but a pattern, which is matched in another thread. */
function shorthandHolds(form: string, operand: string, value: Json): boolean {
  const text = pythonText(value);
  switch (form) {
    case 'contains:':
      return text.includes(operand);
    case 'equals:':
      // JSON does not say whether a whole number was a float.
      return operand === text || (Number.isInteger(value) && operand === `${text}.0`);
    case 'startswith:':
      return text.startsWith(operand);
    case 'endswith:':
      return text.endsWith(operand);
    default:
      return (strip(text) === '') === (form === 'empty');
  }
}

async function holds(condition: string, value: Json, { ports, signal }: StepContext): Promise<boolean> {
  const { form, operand } = readShorthand(condition);
  if (!form) return expressionHolds(condition, conditionDialect(value));
  if (form !== 'matches:') return shorthandHolds(form, operand, value);
  return (await ports.patterns.test(translatePattern(operand), [pythonText(value)], signal)).includes(true);
}

/** Alternatives of plain words, which take no time to match. */
const plainPattern = /^\^?\(?[\p{L}\p{N}_ |-]*\)?\$?$/u;

/** True also where that cannot be told at once. */
function mayHold(condition: string, value: Json): boolean {
  const { form, operand } = readShorthand(condition);
  try {
    if (!form) return expressionHolds(condition, { ...conditionDialect(value), seconds: 0.02 });
    if (form !== 'matches:') return shorthandHolds(form, operand, value);
    return !plainPattern.test(operand) || new RegExp(operand, 'u').test(pythonText(value));
  } catch {
    return true;
  }
}

function checkPossible(condition: string, source: string, context: CheckContext): Finding[] {
  const { values } = context.shapeBehind(source);
  // A field that is null or left out is tested as an empty text.
  if (!values || [...values, ''].some((value) => mayHold(condition, value))) return [];
  return [finding('branch-never-holds', { condition, source, values: values.map(pythonText).join(', ') })];
}

async function choose(
  config: Config,
  context: StepContext,
): Promise<{ next_step: number | null; matched_condition: string }> {
  const value = context.resolve(config.condition_context_key) ?? '';
  for (const { condition, next_step } of config.branches) {
    if (await holds(condition, value, context)) return { next_step, matched_condition: condition };
  }
  return { next_step: config.default_step, matched_condition: '(default)' };
}

function coversEverything({ branches }: Config): boolean {
  const has = (wanted: string): boolean => branches.some(({ condition }) => condition === wanted);
  return has('True') || (has('empty') && has('nonempty'));
}

function reviewCondition(condition: string): { findings: Finding[]; expectsBareResult: boolean } {
  const { form, operand } = readShorthand(condition);
  if (form) {
    const allowsForHeader = /^(Step|Шаг) /.test(operand);
    return {
      findings: form === 'matches:' ? checkPattern(operand) : [],
      expectsBareResult: ['equals:', 'startswith:', 'empty'].includes(form) && !allowsForHeader,
    };
  }
  const remarks = reviewExpression(condition, conditionDialect(''));
  const expectsBareResult = remarks.some(({ kind }) => kind === 'converts-value');
  return { findings: conditionFindings(condition, remarks), expectsBareResult };
}

export const conditionalStep: StepType<{ step_config: Config }> = {
  traits: { family: 'flow', chooses: true, role: { is: 'bookkeeping' } },
  blank: () => ({ step_config: { condition_context_key: blankSource.reference, branches: [] } }),
  schema: fields({ step_config: configSchema }),

  needs: ({ own: { step_config: config } }) => ({
    references: [{ key: 'step_config.condition_context_key', source: config.condition_context_key }],
    choices: [
      ...config.branches.map((branch) => branch.next_step),
      ...(config.default_step === null && coversEverything(config) ? [] : [config.default_step]),
    ],
    waves: 'conditional',
  }),

  check({ own: { step_config: config } }, context) {
    const reviews = config.branches.map(({ condition }) => ({ condition, ...reviewCondition(condition) }));
    const uses = reviews.filter((review) => review.expectsBareResult).map((review) => review.condition);
    return [
      ...reviews.flatMap(({ condition, findings }) =>
        findings.length > 0 ? findings : checkPossible(condition, config.condition_context_key, context),
      ),
      ...checkBareResult(config.condition_context_key, uses, context),
    ];
  },

  async run(step, context) {
    const data = await choose(step.own.step_config, context);
    const { language } = context.inputs;
    const result = `Condition matched: ${data.matched_condition}, next step: ${pythonText(data.next_step)}`;
    const entry = historyEntry(step, language, { label: labels[language], body: result });
    const summary =
      data.next_step === null ? message('did-not-choose') : message('did-choose', { step: data.next_step });
    return { result, summary, data, entry, choice: data.next_step };
  },
};
