import { z } from 'zod';
import { code, fields, optional, reference, stepNumber } from '../../chain/fields.ts';
import type { Json } from '../../chain/json.ts';
import { blankSource } from '../../chain/step-traits.ts';
import type { Finding } from '../../messages/findings/index.ts';
import { historyEntry } from '../history-entry.ts';
import { conditionDialect, expressionHolds } from '../python/condition.ts';
import { reviewExpression } from '../python/expression/review.ts';
import { checkPattern, conditionFindings } from '../python/findings.ts';
import { translatePattern } from '../python/pattern.ts';
import { pythonText, strip } from '../python/text.ts';
import { checkBareResult, lastEntry } from '../sources.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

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

async function holds(condition: string, value: Json, { ports, signal }: StepContext): Promise<boolean> {
  const { form, operand } = readShorthand(condition);
  if (!form) return expressionHolds(condition, conditionDialect(value));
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
    case 'matches:':
      return (await ports.patterns.test(translatePattern(operand), [text], signal)).includes(true);
    default:
      return (strip(text) === '') === (form === 'empty');
  }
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
      ...reviews.flatMap((review) => review.findings),
      ...checkBareResult(config.condition_context_key, uses, context),
    ];
  },

  async run(step, context) {
    const data = await choose(step.own.step_config, context);
    const { language } = context.inputs;
    const result = `Condition matched: ${data.matched_condition}, next step: ${pythonText(data.next_step)}`;
    const entry = historyEntry(step, language, { label: labels[language], body: result });
    return { result, data, entry, choice: data.next_step };
  },
};
