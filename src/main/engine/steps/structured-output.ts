import { z } from 'zod';
import type { Step } from '../../chain/chain.ts';
import { refusedAs } from '../../chain/faults.ts';
import {
  boolean,
  dictionary,
  fields,
  idle,
  integer,
  jsonSchema,
  prose,
  reference,
} from '../../chain/fields.ts';
import { isJsonObject, type Json } from '../../chain/json.ts';
import { blankSource } from '../../chain/step-traits.ts';
import { textOf } from '../../log/chat.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { finding } from '../../messages/findings/index.ts';
import type { Language } from '../../messages/wording.ts';
import { historyEntry } from '../history-entry.ts';
import { readSchema, type Validator } from '../json-schema/index.ts';
import { checkIdleTimeout, checkLiteralText } from '../llm/check.ts';
import { requestFields } from '../llm/fields.ts';
import { askForValue } from '../prompts/ask-for-value.ts';
import type { FoundJson } from '../prompts/find-json.ts';
import { section, showSource } from '../prompts/input.ts';
import { userMessage, type PromptPiece } from '../prompts/messages.ts';
import { oneLineJson } from '../prompts/one-line-json.ts';
import { jsonText, resultText } from '../python/text.ts';
import { lastEntry, mappedReferences } from '../sources.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

const schema = fields({
  step_config: fields(
    {
      output_schema: jsonSchema,
      input_source: reference.default(lastEntry),
      input_mapping: dictionary(reference).default({}),
      instruction: prose.default(''),
      schema_name: z.string().default('StructuredOutput'),
      strict_json: boolean.default(true),
      repair_retries: integer(0).default(1),
      validate_output: idle(boolean.default(true)),
    },
    ['input_source', 'instruction', 'output_schema'],
  ).refine(
    ({ input_source, input_mapping }) =>
      input_source === lastEntry || Object.keys(input_mapping).length === 0,
    {
      path: ['input_source'],
      ...refusedAs('fault-source-beside-mapping'),
    },
  ),
  ...requestFields,
});

type Own = z.output<typeof schema>;

const wording = {
  en: {
    label: 'STRUCTURED_OUTPUT',
    source: 'Material',
    task: 'Your task',
    schema: 'JSON Schema of the answer',
    form: 'Working from the material above, answer with one JSON value that fits this schema. Do not repeat the schema.',
    strict: ' Write nothing before or after the JSON, and no code fence.',
  },
  ru: {
    label: 'СТРУКТУРИРОВАННЫЙ ВЫВОД',
    source: 'Материал',
    task: 'Ваша задача',
    schema: 'JSON Schema ответа',
    form: 'По материалу выше составьте одно значение JSON, подходящее под эту схему. Саму схему не повторяйте.',
    strict: ' Ничего не пишите до и после JSON и не заключайте его в блок кода.',
  },
};

export const structuredLabel = (language: Language): string => wording[language].label;

function instructionText({ title, own: { step_config: config } }: Step<Own>, language: Language): string {
  const words = wording[language];
  return textOf([
    ...section(words.task, config.instruction || title),
    ...section(`${words.schema}: ${config.schema_name}`, jsonText(config.output_schema)),
    words.form,
    config.strict_json ? words.strict : '',
  ]);
}

/** The mapped values as one JSON object. An attached file keeps a slot of its own, so that it can be read in parts. */
function mappedObject(
  mapping: [string, string][],
  context: StepContext,
): { value: PromptPiece[]; files: PromptPiece[] } {
  const members = mapping.map(([name, source], index) => {
    const value = context.resolve(source);
    const shown = showSource(source, resultText(value), context);
    const written = typeof shown.value === 'string' ? [jsonText(value)] : ['"', shown.value, '"'];
    return { pieces: [`${index > 0 ? ', ' : ''}${jsonText(name)}: `, ...written], files: shown.files };
  });
  return {
    value: ['{', ...members.flatMap(({ pieces }) => pieces), '}'],
    files: members.find(({ files }) => files.length > 0)?.files ?? [],
  };
}

function material(
  { input_source: source, input_mapping }: Own['step_config'],
  context: StepContext,
): PromptPiece[] {
  const mapping = Object.entries(input_mapping);
  const { value, files } =
    mapping.length > 0
      ? mappedObject(mapping, context)
      : showSource(source, resultText(context.resolve(source)), context);
  return [...section(wording[context.inputs.language].source, ...[value].flat()), ...files];
}

/** The names of a schema's properties, and what it says of them. */
function schemaWords(part: Json | undefined): string[] {
  if (Array.isArray(part)) return part.flatMap(schemaWords);
  if (!isJsonObject(part)) return [];
  const names = isJsonObject(part.properties) ? Object.keys(part.properties) : [];
  return [
    ...names.map((name) => name.replace(/_|(?<=\p{Ll})(?=\p{Lu})/gu, ' ')),
    ...[part.title, part.description].filter((text) => typeof text === 'string'),
    ...Object.values(part).flatMap(schemaWords),
  ];
}

function askForAnswer(step: Step<Own>, validate: Validator, context: StepContext): Promise<FoundJson> {
  const { step_config: config, llm_config, retry_max } = step.own;
  const instruction = instructionText(step, context.inputs.language);
  const question = {
    messages: [userMessage([...material(config, context), instruction])],
    settings: [llm_config, context.chain.default_llm_config],
    retryMax: retry_max,
    outputSchema: { name: config.schema_name, schema: config.output_schema },
  };
  return askForValue(question, validate, context, config.repair_retries);
}

export const structuredOutputStep: StepType<Own> = {
  traits: { family: 'model', usual: true, dataSchemaIn: 'output_schema' },
  blank: () => ({
    step_config: { input_source: blankSource.reference, output_schema: { type: 'object', properties: {} } },
  }),
  schema,

  needs(step, chain) {
    const {
      input_source: source,
      input_mapping,
      instruction,
      output_schema,
      repair_retries,
    } = step.own.step_config;
    const mapped = mappedReferences(input_mapping);
    const references = mapped.length > 0 ? mapped : [{ key: 'step_config.input_source', source }];
    const request = {
      most: 1,
      settings: [step.own.llm_config, chain.default_llm_config],
      text: (language: Language) => instructionText(step, language),
      subject: [instruction, ...schemaWords(output_schema)].join('\n'),
      references: references.map((one) => one.source),
    };
    return {
      references,
      requests: [
        { ...request, least: 1 },
        { ...request, least: 0, most: repair_retries, ownReplies: 1, followsUp: true },
      ],
    };
  },

  async check({ own: { step_config: config, llm_config } }) {
    const { fault } = await readSchema(config.output_schema);
    return [
      ...(fault === undefined ? [] : [finding('output-schema-invalid', { fault })]),
      ...checkLiteralText('instruction', config.instruction),
      ...checkIdleTimeout('llm_config', llm_config),
    ];
  },

  async run(step, context) {
    const { validate, fault } = await readSchema(step.own.step_config.output_schema);
    if (!validate) throw new RepriseError(finding('output-schema-invalid', { fault }));
    const { value, source } = await askForAnswer(step, validate, context);
    const { language } = context.inputs;
    const result = oneLineJson(source);
    return {
      result,
      data: value,
      entry: historyEntry(step, language, { label: wording[language].label, body: result }),
    };
  },
};
