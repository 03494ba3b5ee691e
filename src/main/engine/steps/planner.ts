import { z } from 'zod';
import { objectOrEmpty } from '../../chain/care.ts';
import type { Step } from '../../chain/chain.ts';
import { refusedAs } from '../../chain/faults.ts';
import { dictionary, fields, number, reference, requiredProse } from '../../chain/fields.ts';
import { own, type JsonObject } from '../../chain/json.ts';
import { textOf } from '../../log/chat.ts';
import { message } from '../../messages/index.ts';
import type { Language } from '../../messages/wording.ts';
import { historyEntry } from '../history-entry.ts';
import { readSchema } from '../json-schema/index.ts';
import { checkIdleTimeout, checkLiteralText } from '../llm/check.ts';
import { requestFields } from '../llm/fields.ts';
import { askForValue } from '../prompts/ask-for-value.ts';
import { section } from '../prompts/input.ts';
import { checkSeesSomething, showMapped } from '../prompts/mapped-inputs.ts';
import { userMessage } from '../prompts/messages.ts';
import { oneLineJson } from '../prompts/one-line-json.ts';
import { mappedReferences } from '../sources.ts';
import type { StepType } from '../step-type.ts';
import { structuredLabel } from './structured-output.ts';
import { toolFields, toolStep } from './tool.ts';

const mostActions = 32;
const longestName = 64;

const actionSchema = fields(toolFields, ['tool_description', 'tool_name', 'input_mapping']);

const actionsSchema = dictionary(actionSchema).superRefine((actions, context) => {
  const names = Object.keys(actions);
  const refuse = (fault: ReturnType<typeof refusedAs>, ...path: string[]): void =>
    context.addIssue({ code: 'custom', path, ...fault });
  if (names.length === 0) refuse(refusedAs('fault-empty'));
  if (names.length > mostActions) refuse(refusedAs('fault-too-many', { limit: mostActions }));
  for (const name of names.filter((each) => !each.trim() || Array.from(each).length > longestName))
    refuse(refusedAs('fault-action-name', { limit: longestName }), name);
});

const schema = fields({
  step_config: fields(
    {
      instruction: requiredProse.max(8192).meta({ role: 'prose' }),
      actions: actionsSchema,
      input_mapping: dictionary(reference).default({}),
      max_actions: number(z.int().min(1).max(16)).default(3),
    },
    ['instruction', 'actions', 'input_mapping', 'max_actions'],
  ),
  ...requestFields,
});

type Own = z.output<typeof schema>;
type Config = Own['step_config'];

const wording = {
  en: {
    task: 'Your task',
    actions: 'The actions that you can choose',
    form: (most: number) =>
      `Choose at most ${most} of these actions, none of them twice, in the order in which they should run. Choose none if none is needed. Answer with one JSON object and nothing else: {"actions": ["name", …]}`,
  },
  ru: {
    task: 'Ваша задача',
    actions: 'Действия, из которых можно выбирать',
    form: (most: number) =>
      `Выберите действия (не больше ${most}, без повторов) в том порядке, в каком их нужно выполнить. Если ни одно не нужно, оставьте список пустым. Ответьте одним объектом JSON и больше ничем: {"actions": ["имя", …]}`,
  },
};

const budgetOf = ({ actions, max_actions }: Config): number =>
  Math.min(max_actions, Object.keys(actions).length);

/** An action's arguments may be private, so the model never sees them. */
function instructionText(config: Config, language: Language): string {
  const words = wording[language];
  const actions = Object.entries(config.actions).map(
    ([name, action]) => `- ${JSON.stringify(name)}: ${action.tool_description || action.tool_name}`,
  );
  return textOf([
    ...section(words.task, config.instruction),
    ...section(words.actions, actions.join('\n')),
    words.form(budgetOf(config)),
  ]);
}

function planSchema({ actions, max_actions }: Config, rules: JsonObject = {}): JsonObject {
  const items = { type: 'string', enum: Object.keys(actions) };
  return {
    type: 'object',
    properties: { actions: { type: 'array', items, maxItems: max_actions, ...rules } },
    required: ['actions'],
    additionalProperties: false,
  };
}

const writtenAction = ({ json }: Step, name: string): JsonObject =>
  objectOrEmpty(own(objectOrEmpty(objectOrEmpty(json.step_config).actions), name));

/** Each action as the step that it would become. */
const actionSteps = (step: Step<Own>): Parameters<typeof toolStep.needs>[0][] =>
  Object.entries(step.own.step_config.actions).map(([name, step_config]) => ({
    ...step,
    title: name,
    own: { step_config },
    json: { step_config: writtenAction(step, name) },
  }));

export const plannerStep: StepType<Own> = {
  traits: { family: 'agents', format: 13, requiresTools: true },
  blank: () => ({ step_config: { instruction: '', actions: {}, input_mapping: { task: '$outer_context' } } }),
  schema,

  faultsAmong(step, { steps, replan_policy, max_injections: limit }) {
    const planners = steps.filter((other): other is Step<Own> => other.step_type === step.step_type);
    if (step !== planners[0]) return [];
    const looping = steps.find(({ loop_back_to }) => loop_back_to !== null);
    const total = planners.reduce((all, planner) => all + budgetOf(planner.own.step_config), 0);
    return [
      ...(looping ? [{ key: '', problem: message('fault-planner-loop', { step: looping.number }) }] : []),
      ...(replan_policy?.enabled ? [{ key: '', problem: message('fault-planner-replan') }] : []),
      ...(total > limit
        ? [{ key: 'step_config.max_actions', problem: message('fault-planner-budget', { total, limit }) }]
        : []),
    ];
  },

  needs(step, chain) {
    const { step_config: config, llm_config } = step.own;
    const actions = actionSteps(step).map((action) => ({
      name: action.title,
      ...toolStep.needs(action, chain),
    }));
    return {
      references: [
        ...mappedReferences(config.input_mapping),
        ...actions.flatMap(({ name, references = [] }) =>
          references.map(({ key, ...rest }) => ({
            ...rest,
            key: key.replace('step_config.', () => `step_config.actions.${name}.`),
            readLater: true,
          })),
        ),
      ],
      // The model may choose any action, so each one's fallbacks are required too.
      tools: actions.flatMap(({ tools = [] }) =>
        tools.map(({ name }) => ({ name, calls: { least: 0, most: 1 } })),
      ),
      requests: [
        {
          least: 1,
          most: 1,
          settings: [llm_config, chain.default_llm_config],
          text: (language) => instructionText(config, language),
          subject: config.instruction,
          references: Object.values(config.input_mapping),
        },
      ],
      addsSteps: budgetOf(config),
      waves: step.step_type,
    };
  },

  async check(step, context) {
    const { step_config: config, llm_config } = step.own;
    const ofActions = await Promise.all(
      actionSteps(step).map(async (action) => toolStep.check?.(action, context)),
    );
    return [
      ...checkSeesSomething(config.input_mapping),
      ...ofActions.flatMap((findings) => findings ?? []),
      ...checkLiteralText('instruction', config.instruction),
      ...checkIdleTimeout('llm_config', llm_config),
    ];
  },

  async run(step, context) {
    const { step_config: config, llm_config, retry_max } = step.own;
    const { language } = context.inputs;
    // Servers that enforce a schema refuse `uniqueItems`, so only the check has it.
    const { validate, fault } = await readSchema(planSchema(config, { uniqueItems: true }));
    if (!validate) throw new Error(fault);
    const question = {
      messages: [
        userMessage([...showMapped(config.input_mapping, context), instructionText(config, language)]),
      ],
      settings: [llm_config, context.chain.default_llm_config],
      retryMax: retry_max,
      outputSchema: { name: 'Plan', schema: planSchema(config) },
    };
    const { value, source } = await askForValue(question, validate, context);
    const result = oneLineJson(source);
    return {
      result,
      data: value,
      entry: historyEntry(step, language, { label: structuredLabel(language), body: result }),
      adds: (value as { actions: string[] }).actions.map((name) => ({
        title: name,
        step_type: 'tool',
        step_config: writtenAction(step, name),
      })),
    };
  },
};
