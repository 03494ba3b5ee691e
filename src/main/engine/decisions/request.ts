// What a decision model is sent: the state and the questions, in each provider's shape.
import type { Json, JsonObject } from '../../chain/json.ts';
import { parseReference } from '../../chain/reference.ts';
import { textOf } from '../../log/chat.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { wholePieces } from '../prompts/messages.ts';
import { readTemplate } from '../prompts/template.ts';
import { compactJson, resultText } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';
import type { DecisionConfig } from './config.ts';
import { kindOf, type Question } from './questions.ts';

function filled(text: string, mapping: DecisionConfig['input_mapping'], context: StepContext): string {
  const values = Object.entries(mapping).map(([name, source]): [string, string[]] => {
    const isText = !source.startsWith('$') && parseReference(source).kind !== 'literal';
    const value = isText ? source : context.resolve(source);
    if (value === null) throw new RepriseError('decision-state-empty', { source });
    return [name, [resultText(value)]];
  });
  const template = readTemplate('state_template', text, Object.keys(mapping));
  return textOf(wholePieces(template.fill(Object.fromEntries(values))));
}

const isEmpty = (state: Json): boolean =>
  typeof state === 'string'
    ? !state.trim()
    : typeof state === 'object' && Object.keys(state ?? {}).length === 0;

export function stateOf(config: DecisionConfig, context: StepContext): Json {
  const { state_template: text, state_source: source, max_state_bytes: limit } = config;
  const state = text === null ? context.resolve(source) : filled(text, config.input_mapping, context);
  if (isEmpty(state))
    throw new RepriseError('decision-state-empty', { source: text === null ? source : 'state_template' });
  const size = new TextEncoder().encode(compactJson(state)).length;
  if (size > limit) throw new RepriseError('decision-state-too-large', { size, limit });
  return state;
}

function listedQuestion(question: Question): JsonObject {
  const { name, instructions } = question;
  const type = kindOf(question);
  const described = ({ description, ...option }: { description: string | null }): JsonObject => ({
    ...option,
    ...(description && { description }),
  });
  return {
    type,
    name,
    instructions,
    ...(type === 'choice' && { choices: question.choices.map(described) }),
    ...(type === 'score' && { levels: question.levels.map(described) }),
  };
}

function namedQuestion(question: Question): JsonObject {
  const { instructions, choices, levels } = question;
  const type = kindOf(question);
  if (type === 'predicate') return { type: 'noul', instructions };
  const criteria =
    type === 'choice'
      ? Object.fromEntries(choices.map(({ value, description }) => [value, description || null]))
      : levels.map(({ label, description }) => (description ? `${label}: ${description}` : label));
  return { type, instructions, criteria };
}

export function bodyOf({ provider, model, questions }: DecisionConfig, state: Json): JsonObject {
  if (provider !== 'openrouter')
    return { model, input: resultText(state), questions: questions.map(listedQuestion) };
  const goesAsItIs = Array.isArray(state)
    ? state.every((item) => typeof item === 'string')
    : typeof state === 'object';
  return {
    model,
    state: goesAsItIs ? state : resultText(state),
    questions: Object.fromEntries(questions.map((question) => [question.name, namedQuestion(question)])),
  };
}
