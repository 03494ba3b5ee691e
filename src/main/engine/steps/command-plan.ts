import { z } from 'zod';
import { objectOrEmpty } from '../../chain/care.ts';
import type { Step } from '../../chain/chain.ts';
import { refusedAs } from '../../chain/faults.ts';
import { fields, prose } from '../../chain/fields.ts';
import { isJsonObject, type JsonObject } from '../../chain/json.ts';
import { blankSource } from '../../chain/step-traits.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import type { Language } from '../../messages/wording.ts';
import type { Validator } from '../json-schema/index.ts';
import { checkIdleTimeout } from '../llm/check.ts';
import { requestFields } from '../llm/fields.ts';
import type { OwnCommand } from '../ports/programs.ts';
import { commandIds, variableSources } from '../programs/fields.ts';
import { argumentsHash, argumentValidator, commandWithId, identityOf } from '../programs/plan.ts';
import { feedsOf } from '../programs/sources.ts';
import { byteLength, valueText } from '../programs/words.ts';
import { askForValue } from '../prompts/ask-for-value.ts';
import { section } from '../prompts/input.ts';
import { userMessage } from '../prompts/messages.ts';
import { jsonText, sortedJson } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';
import { withTimeLimit } from '../timing.ts';

const maxInputs = 32;
const maxInputBytes = 32_000;
const usualSeconds = 30;

const schema = fields({
  step_config: fields(
    {
      instruction: prose.min(1).max(16_000).meta({ role: 'prose' }),
      capability_ids: commandIds.min(1).max(32),
      input_mapping: variableSources
        .refine(
          (mapping) => Object.keys(mapping).length <= maxInputs,
          refusedAs('fault-too-long', { limit: maxInputs }),
        )
        .default({}),
    },
    ['instruction', 'capability_ids', 'input_mapping'],
  ),
  ...requestFields,
});

export type PlanOwn = z.output<typeof schema>;

const wording = {
  en: {
    task: 'Your task',
    inputs: 'Data to work from',
    commands: 'Commands to choose from',
    form: 'Choose one command and fill in its arguments to fit its parameters. Answer with one JSON object and nothing else: {"capability_id": the id of the command, "arguments": an object}.',
    step: 'Step',
    chosen: 'Selected capability',
  },
  ru: {
    task: 'Ваша задача',
    inputs: 'Исходные данные',
    commands: 'Команды на выбор',
    form: 'Выберите одну команду и заполните её аргументы согласно её parameters. Ответьте одним объектом JSON и больше ничем: {"capability_id": id команды, "arguments": объект}.',
    step: 'Шаг',
    chosen: 'Выбрана capability',
  },
};

function inputsOf({ own }: Step<PlanOwn>, context: StepContext): JsonObject {
  const inputs = Object.entries(own.step_config.input_mapping).map(([name, source]) => {
    const value = context.resolve(source);
    if (value === null) throw new RepriseError('plan-input-empty', { name, source });
    if (byteLength(valueText(value)) > maxInputBytes)
      throw new RepriseError('plan-input-too-large', { name, limit: maxInputBytes });
    return [name, value] as const;
  });
  return Object.fromEntries(inputs);
}

/** The model is not shown which program stands behind a command. */
function promptOf(
  { own }: Step<PlanOwn>,
  language: Language,
  inputs: JsonObject = {},
  commands: OwnCommand[] = [],
): string[] {
  const words = wording[language];
  const offers = commands.map(({ id, description, parameters }) => jsonText({ id, description, parameters }));
  return [
    ...section(words.task, own.step_config.instruction),
    ...(Object.keys(inputs).length > 0 ? section(words.inputs, jsonText(inputs)) : []),
    ...section(words.commands, offers.join('\n')),
    words.form,
  ];
}

async function choiceValidator(commands: OwnCommand[]): Promise<Validator> {
  const validators = new Map<unknown, Validator>();
  for (const command of commands) validators.set(command.id, await argumentValidator(command));
  const ids = commands.map(({ id }) => id).join(', ');
  return async (value, ...means) => {
    const { capability_id: id, arguments: given, ...rest } = objectOrEmpty(value);
    const validate = validators.get(id);
    const isChoice = validate && isJsonObject(given) && Object.keys(rest).length === 0;
    return isChoice ? validate(given, ...means) : [message('plan-not-a-choice', { ids })];
  };
}

export const commandPlanStep: StepType<PlanOwn> = {
  traits: { family: 'outside', format: 3, dataKeys: ['plan'] },
  blank: () => ({
    step_config: { instruction: '', capability_ids: [], input_mapping: { request: blankSource.reference } },
  }),
  schema,

  needs(step, chain) {
    const { input_mapping: mapping, capability_ids: commands } = step.own.step_config;
    const request = {
      most: 1,
      settings: [step.own.llm_config, chain.default_llm_config],
      text: (language: Language) => promptOf(step, language).join(''),
      references: Object.values(mapping),
      showsTask: false,
    };
    return {
      commands,
      references: feedsOf('input_mapping', mapping),
      requests: [
        { ...request, least: 1 },
        { ...request, least: 0, ownReplies: 1, followsUp: true },
      ],
    };
  },

  check: (step) => checkIdleTimeout('llm_config', step.own.llm_config),

  async run(step, context) {
    const { step_config: config, llm_config, retry_max } = step.own;
    const { language } = context.inputs;
    const defined = await context.ports.programs.ownCommands();
    const commands = config.capability_ids.map((id) => commandWithId(defined, id));
    const validate = await choiceValidator(commands);
    const question = {
      messages: [userMessage(promptOf(step, language, inputsOf(step, context), commands))],
      settings: [llm_config, context.chain.default_llm_config],
      retryMax: retry_max,
    };
    const limit = { seconds: step.timeout === null ? usualSeconds : null, what: message('the-step') };
    const { value } = await withTimeLimit(limit, context.signal, () =>
      askForValue(question, validate, context),
    );

    const choice = value as { capability_id: string; arguments: JsonObject };
    const facts = {
      ...identityOf(commandWithId(commands, choice.capability_id)),
      arguments_sha256: await argumentsHash(choice.arguments),
    };
    const plan = { ...facts, arguments: choice.arguments };
    const words = wording[language];
    return {
      result: sortedJson(plan),
      data: { plan, ...facts },
      entry: `${words.step} ${step.number}. ${step.title} [COMMAND_PLAN]\n${words.chosen}: ${choice.capability_id}\n`,
    };
  },
};
