import { z } from 'zod';
import { strictFormat, type Chain } from '../../chain/chain.ts';
import { replaceReferences, splitCondition } from '../../chain/condition.ts';
import { fields, optional, reference, stepNumber } from '../../chain/fields.ts';
import type { Json } from '../../chain/json.ts';
import { parseReference } from '../../chain/reference.ts';
import { blankSource } from '../../chain/step-traits.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import { historyEntry } from '../history-entry.ts';
import { conditionDialect, expressionHolds } from '../python/condition.ts';
import { PythonError } from '../python/errors.ts';
import { evaluate } from '../python/expression/evaluate.ts';
import { reviewExpression } from '../python/expression/review.ts';
import { truthy } from '../python/expression/values.ts';
import { checkPattern, conditionFindings } from '../python/findings.ts';
import { translatePattern } from '../python/pattern.ts';
import { pythonText, strip } from '../python/text.ts';
import { checkBareResult, lastEntry } from '../sources.ts';
import type { StepContext } from '../step-context.ts';
import type { CheckContext, StepType } from '../step-type.ts';

const configSchema = fields(
  {
    branches: z
      .array(fields({ condition: z.string().meta({ role: 'condition' }), next_step: stepNumber }))
      .meta({ role: 'branches' }),
    default_step: optional(stepNumber),
    condition_context_key: reference.default(lastEntry),
  },
  ['condition_context_key', 'branches', 'default_step'],
);

type Config = z.output<typeof configSchema>;

const labels = { en: 'CONDITIONAL', ru: 'УСЛОВИЕ' };

/** A condition taken apart. No form means that `operand` is an expression. */
interface Test {
  form: string | undefined;
  operand: string;
  /** By the name that stands for each in the operand. */
  references: Map<string, string>;
}

/** Each reference gives way to a name, so that no value is ever read as code. */
function readCondition(condition: string, { format_version }: Pick<Chain, 'format_version'>): Test {
  const references = new Map<string, string>();
  function nameFor(source: string): string {
    const name = `reference_${references.size + 1}`;
    references.set(name, source);
    return name;
  }
  const named = format_version < strictFormat ? condition : replaceReferences(condition, nameFor);
  return { ...splitCondition(named), references };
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

/** An error that is given, not thrown, makes the condition false. */
async function holds(condition: string, value: Json, context: StepContext): Promise<boolean | RepriseError> {
  const { form, operand, references } = readCondition(condition, context.chain);
  const others: [string, Json][] = [];
  try {
    for (const [name, source] of references) {
      const found = context.find(source);
      if (found === undefined) return new RepriseError('reference-finds-nothing', { source });
      others.push([name, found]);
    }
    if (!form) return truthy(evaluate(operand, conditionDialect(value, others)));
  } catch (error) {
    // A history index that is out of range throws, and finds nothing like any other.
    if (error instanceof PythonError || (error instanceof RepriseError && others.length < references.size))
      return error;
    throw error;
  }
  const text = others[0] ? pythonText(others[0][1] ?? '') : operand;
  if (form !== 'matches:') return shorthandHolds(form, text, value);
  return (
    await context.ports.patterns.test(translatePattern(text), [pythonText(value)], context.signal)
  ).includes(true);
}

/** Alternatives of plain words, which take no time to match. */
const plainPattern = /^\^?\(?[\p{L}\p{N}_ |-]*\)?\$?$/u;

/** True also where that cannot be told at once. */
function mayHold({ form, operand, references }: Test, value: Json): boolean {
  if (references.size > 0) return true;
  try {
    if (!form) return expressionHolds(operand, { ...conditionDialect(value), seconds: 0.02 });
    if (form !== 'matches:') return shorthandHolds(form, operand, value);
    return !plainPattern.test(operand) || new RegExp(operand, 'u').test(pythonText(value));
  } catch {
    return true;
  }
}

function checkPossible(condition: string, source: string, context: CheckContext): Finding[] {
  const { values } = context.shapeBehind(source);
  const test = readCondition(condition, context.chain);
  // A field that is null or left out is tested as an empty text.
  if (!values || [...values, ''].some((value) => mayHold(test, value))) return [];
  return [finding('branch-never-holds', { condition, source, values: values.map(pythonText).join(', ') })];
}

type Choice = { next_step: number | null; matched_condition: string; condition_errors?: string[] };

async function choose(config: Config, context: StepContext): Promise<Choice> {
  const value = context.resolve(config.condition_context_key) ?? '';
  const errors: string[] = [];
  const choice = (next_step: number | null, matched_condition: string): Choice => ({
    next_step,
    matched_condition,
    ...(errors.length > 0 && context.chain.format_version >= strictFormat && { condition_errors: errors }),
  });
  for (const { condition, next_step } of config.branches) {
    const verdict = await holds(condition, value, context);
    if (verdict === true) return choice(next_step, condition);
    if (verdict) errors.push(`${condition}: ${verdict.message}`);
  }
  return choice(config.default_step, '(default)');
}

function coversEverything({ branches }: Config): boolean {
  const has = (wanted: string): boolean => branches.some(({ condition }) => condition === wanted);
  return has('True') || (has('empty') && has('nonempty'));
}

function reviewCondition(
  condition: string,
  chain: Chain,
): { findings: Finding[]; expectsBareResult: boolean } {
  const { form, operand, references } = readCondition(condition, chain);
  const [unread] = readCondition(condition, { format_version: strictFormat }).references.values();
  if (unread && references.size === 0 && parseReference(unread).kind !== 'word')
    return {
      findings: [finding('condition-reference-unread', { source: unread, format: strictFormat })],
      expectsBareResult: false,
    };
  if (form) {
    const allowsForHeader = /^(Step|Шаг) /.test(operand);
    return {
      findings: form === 'matches:' ? checkPattern(operand) : [],
      expectsBareResult: ['equals:', 'startswith:', 'empty'].includes(form) && !allowsForHeader,
    };
  }
  const remarks = reviewExpression(operand, conditionDialect('', [...references]));
  const expectsBareResult = remarks.some(({ kind }) => kind === 'converts-value');
  return { findings: conditionFindings(condition, remarks), expectsBareResult };
}

export const conditionalStep: StepType<{ step_config: Config }> = {
  traits: { family: 'flow', everyday: true, chooses: true, role: { is: 'bookkeeping' } },
  blank: () => ({ step_config: { condition_context_key: blankSource.reference, branches: [] } }),
  schema: fields({ step_config: configSchema }),

  needs: ({ own: { step_config: config } }, chain) => ({
    references: [
      { key: 'step_config.condition_context_key', source: config.condition_context_key },
      ...config.branches.flatMap(({ condition }, index) =>
        [...readCondition(condition, chain).references.values()].map((source) => ({
          key: `step_config.branches.${index}.condition`,
          source,
        })),
      ),
    ],
    choices: [
      ...config.branches.map((branch) => branch.next_step),
      ...(config.default_step === null && coversEverything(config) ? [] : [config.default_step]),
    ],
    waves: 'conditional',
  }),

  check({ own: { step_config: config } }, context) {
    const reviews = config.branches.map(({ condition }) => ({
      condition,
      ...reviewCondition(condition, context.chain),
    }));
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
