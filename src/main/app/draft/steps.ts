// From the steps that a model proposes to those of the chain format.
import { objectOrEmpty } from '../../chain/care.ts';
import { own, type JsonObject } from '../../chain/json.ts';
import type { ToolInfo } from '../../engine/ports/tools.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { Proposal, ProposedStep, StepOfKind } from './proposal.ts';

const fieldSchemas = {
  text: { type: 'string' },
  number: { type: 'number' },
  yes_no: { type: 'boolean' },
  list: { type: 'array', items: { type: 'string' } },
};

const conversions = new Map<unknown, string>([
  ['integer', 'int'],
  ['number', 'float'],
  ['boolean', 'bool'],
  ['array', 'list'],
  ['object', 'dict'],
]);

/** Small models often put a step after itself, which can mean nothing and is not worth another attempt. */
const listedBy = ({ number, after }: ProposedStep): number[] => after.filter((other) => other !== number);

const resultOf = (number: number): string => `$steps.${number}.result`;

function materialFor([first, ...others]: readonly number[]): string {
  if (first === undefined) return '$outer_context';
  return others.length === 0 ? resultOf(first) : '$history';
}

function extraction({ instruction, fields }: StepOfKind<'extract'>, sources: readonly number[]): JsonObject {
  const properties = Object.fromEntries(fields.map(({ name, type }) => [name, fieldSchemas[type]]));
  const required = Object.keys(properties);
  return {
    input_source: materialFor(sources),
    instruction,
    output_schema: { type: 'object', properties, required, additionalProperties: false },
  };
}

/** Text that only starts like a reference, such as `$20`, is text. */
const isReference = (value: string): boolean => /^\$[a-z]/.test(value);

function toolCall(step: StepOfKind<'tool'>, tools: readonly ToolInfo[]): JsonObject {
  const declared = objectOrEmpty(tools.find(({ name }) => name === step.tool)?.parameters.properties);
  // The model writes every value as text, so the step converts those that the tool takes otherwise.
  const parameters = step.arguments.flatMap(({ name }) => {
    const type = conversions.get(objectOrEmpty(own(declared, name)).type);
    return type ? { name, type } : [];
  });
  const sources = step.arguments.map(
    ({ name, value }) => [name, isReference(value) ? value : `'${value}'`] as const,
  );
  return {
    tool_name: step.tool,
    input_mapping: Object.fromEntries(sources),
    ...(parameters.length > 0 && { parameters }),
  };
}

function bodyOf(step: ProposedStep, all: readonly ProposedStep[], tools: readonly ToolInfo[]): JsonObject {
  // A branch gives nothing to work on.
  const sources = all.filter(({ number, kind }) => listedBy(step).includes(number) && kind !== 'branch');
  const typed = (step_type: string, step_config: JsonObject): JsonObject => ({ step_type, step_config });
  switch (step.kind) {
    case 'write':
      return { step_type: 'llm', aim: step.instruction };
    case 'extract':
      return typed(
        'structured_output',
        extraction(
          step,
          sources.map(({ number }) => number),
        ),
      );
    case 'tool':
      return typed('tool', toolCall(step, tools));
    case 'branch':
      return typed('conditional', {
        condition_context_key: step.condition,
        branches: [{ condition: 'equals:True', next_step: step.if_yes }],
        default_step: step.if_no,
      });
    case 'ask': {
      const shown = sources.map(({ number, title }) => [`${number}. ${title}`, resultOf(number)] as const);
      return typed('human_input', {
        prompt: step.question,
        ...(shown.length > 0 && { prompt_input_mapping: Object.fromEntries(shown) }),
      });
    }
  }
}

/** Besides those that it lists, a step follows the steps that it reads and the branches that lead to it. */
function dependenciesOf(step: ProposedStep, all: readonly ProposedStep[]): number[] {
  const references = [
    ...(step.kind === 'branch' ? [step.condition] : []),
    ...(step.kind === 'tool' ? step.arguments.map(({ value }) => value) : []),
  ];
  const implied = all.filter(
    (other) =>
      references.some((reference) => reference.startsWith(`$steps.${other.number}.`)) ||
      (other.kind === 'branch' && [other.if_yes, other.if_no].includes(step.number)),
  );
  return [...new Set([...listedBy(step), ...implied.map(({ number }) => number)])].sort((a, b) => a - b);
}

export function chainSteps({ steps }: Proposal, tools: readonly ToolInfo[]): JsonObject[] {
  return steps.map((step) => ({
    number: step.number,
    title: step.title,
    dependencies: dependenciesOf(step, steps),
    ...bodyOf(step, steps, tools),
  }));
}

function branchFaults(branch: StepOfKind<'branch'>, all: readonly ProposedStep[]): Message[] {
  const conditions = all.flatMap((step) =>
    step.kind === 'extract'
      ? step.fields
          .filter(({ type }) => type === 'yes_no')
          .map(({ name }) => `$steps.${step.number}.result_data.${name}`)
      : [],
  );
  if (conditions.includes(branch.condition)) return [];
  const step = branch.number;
  return [
    conditions.length > 0
      ? message('draft-condition-other', { step, conditions: conditions.join(', ') })
      : message('draft-condition-none', { step }),
  ];
}

/** Mistakes that would make a valid chain, and so pass preflight. */
export function proposalFaults({ name, steps }: Proposal): Message[] {
  return [
    ...(name.trim() ? [] : [message('draft-unnamed')]),
    ...steps.flatMap((step) => (step.kind === 'branch' ? branchFaults(step, steps) : [])),
  ];
}
