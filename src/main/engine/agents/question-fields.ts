// The keys of a human_input step. They depend on the chain's format, because `fallback_value` went out with format 6.
import { z } from 'zod';
import { refusedAs } from '../../chain/faults.ts';
import {
  boolean,
  code,
  dictionary,
  fields,
  integer,
  number,
  optional,
  prose,
  reference,
  seconds,
} from '../../chain/fields.ts';
import { isJsonObject, without } from '../../chain/json.ts';
import { fitsLength } from '../ports/person.ts';

const firstFormatWithoutFallback = 6;
const longestAnswer = 65_536;

const trimmed = (text: z.ZodString, max_length: number): z.ZodType<string> =>
  text
    .trim()
    .refine(
      (value) => fitsLength({ min_length: 1, max_length }, value),
      refusedAs('fault-length', { limit: max_length }),
    );

const shape = {
  prompt: optional(trimmed(prose, 8192)),
  prompt_input_mapping: dictionary(reference).default({}),
  timeout: optional(seconds),
  min_length: integer(0).default(0),
  max_length: number(z.int().min(1).max(longestAnswer)).default(4096),
  output_memory_key: optional(trimmed(code, 256)),
  sensitive: boolean.default(false),
};

export type QuestionConfig = z.output<z.ZodObject<typeof shape>> & { fallback_value?: string };

function withRules(config: z.ZodType<QuestionConfig>): z.ZodType<QuestionConfig> {
  return config
    .refine(({ min_length, max_length }) => min_length <= max_length, {
      path: ['min_length'],
      ...refusedAs('fault-above-longest'),
    })
    .refine(({ sensitive, output_memory_key }) => !sensitive || output_memory_key !== null, {
      path: ['output_memory_key'],
      ...refusedAs('fault-secret-needs-key'),
    });
}

function refuseFallback(input: unknown, context: z.RefinementCtx): unknown {
  if (isJsonObject(input) && Object.hasOwn(input, 'fallback_value')) {
    context.addIssue({
      code: 'custom',
      path: ['fallback_value'],
      ...refusedAs('fault-retired', { version: firstFormatWithoutFallback }),
    });
  }
  return input;
}

/** A step with a fallback was written for a CARL that limited no length and took blank texts. */
function withOldDefaults(input: unknown): unknown {
  if (!isJsonObject(input) || typeof input.fallback_value !== 'string') return input;
  const blank = ['prompt', 'output_memory_key'].filter(
    (key) => typeof input[key] === 'string' && !input[key].trim(),
  );
  return { ...without(input, blank), max_length: input.max_length ?? longestAnswer };
}

type Schema = z.ZodType<{ step_config: QuestionConfig }>;

export const questionSchema: Schema = fields({
  step_config: z.preprocess(
    refuseFallback,
    withRules(fields(shape, ['prompt', 'prompt_input_mapping', 'output_memory_key'])),
  ),
});

const oldQuestionSchema: Schema = fields({
  step_config: z.preprocess(
    withOldDefaults,
    withRules(fields({ ...shape, fallback_value: prose.optional() })),
  ),
});

export const questionSchemaFor = (formatVersion: number): Schema =>
  formatVersion < firstFormatWithoutFallback ? oldQuestionSchema : questionSchema;
