import { z } from 'zod';
import { objectOrEmpty } from '../../chain/care.ts';
import { refusedAs } from '../../chain/faults.ts';
import { dottedId, fields, integer, notBlank, optional, runReference, seconds } from '../../chain/fields.ts';
import { parseJson } from '../../chain/json-text.ts';
import { isNonFinite, listOrEmpty, someLeaf, type Json, type JsonObject } from '../../chain/json.ts';
import { parseReference } from '../../chain/reference.ts';
import { blankSource } from '../../chain/step-traits.ts';
import { finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { StepFailure } from '../errors.ts';
import { readSchema } from '../json-schema/index.ts';
import type { SandboxEnd, SandboxJob } from '../ports/programs.ts';
import { hasEntryPoint } from '../programs/entry-point.ts';
import { namedSources } from '../programs/fields.ts';
import { sha256Hex } from '../programs/sha256.ts';
import { simpleSchema, typesOf } from '../programs/simple-schema.ts';
import { feedsOf } from '../programs/sources.ts';
import { byteLength } from '../programs/words.ts';
import { inOneLine } from '../prompts/ask-for-value.ts';
import { compactJson, resultText } from '../python/text.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

const configSchema = fields(
  {
    source: runReference,
    input_mapping: namedSources(runReference).default({}),
    input_schema: simpleSchema,
    output_schema: simpleSchema,
    runtime_profile: dottedId,
    timeout_seconds: seconds.default(10),
    max_source_bytes: integer(1).default(20_000),
    max_input_bytes: integer(1).default(1_000_000),
    max_output_bytes: integer(1).default(1_000_000),
    output_key: optional(notBlank),
    output_namespace: notBlank.default('code'),
  },
  ['source', 'input_mapping', 'output_schema'],
).superRefine(({ input_schema: schema, input_mapping: mapping }, context) => {
  const refuse = (key: string, ...fault: Parameters<typeof refusedAs>): void =>
    context.addIssue({ code: 'custom', path: [key], ...refusedAs(...fault) });
  if (typesOf(schema).map(resultText).join() !== 'object') refuse('input_schema', 'fault-schema-not-object');
  const lacking = listOrEmpty(schema.required)
    .map(resultText)
    .filter((name) => !Object.hasOwn(mapping, name));
  if (lacking.length > 0) refuse('input_mapping', 'fault-inputs-lacking', { names: lacking.join(', ') });
  const extra = Object.keys(mapping).filter((name) => !Object.hasOwn(objectOrEmpty(schema.properties), name));
  if (schema.additionalProperties === false && extra.length > 0)
    refuse('input_mapping', 'fault-inputs-undeclared', { names: extra.join(', ') });
});

type Config = z.output<typeof configSchema>;

type Refusal = {
  status:
    'invalid_source' | 'invalid_input' | 'runtime_unavailable' | 'timed_out' | 'failed' | 'invalid_output';
  reason: Message;
};

type Attempt = (Refusal | { status: 'completed'; json: string; output: Json }) & { ran?: SandboxEnd };

/** CARL leaves `Step` in English here. */
const resultWord = { en: 'Result', ru: 'Результат' };

function sourceFault(source: string, { max_source_bytes: limit }: Config): Message | undefined {
  if (byteLength(source) > limit) return message('code-too-long', { limit });
  if (source.trimStart().startsWith('```')) return message('code-fenced');
  return hasEntryPoint(source) ? undefined : message('code-no-entry');
}

async function misfitOf(
  value: Json,
  schema: JsonObject,
  { ports, signal }: StepContext,
): Promise<Message | undefined> {
  const { validate, fault } = await readSchema(schema);
  const faults = validate
    ? await validate(value, ports.patterns, signal)
    : [finding('output-schema-invalid', { fault })];
  return faults.length > 0 ? inOneLine(faults) : undefined;
}

async function inputFault(
  inputs: JsonObject,
  config: Config,
  context: StepContext,
): Promise<Message | undefined> {
  const limit = config.max_input_bytes;
  if (byteLength(compactJson(inputs)) > limit) return message('code-inputs-too-large', { limit });
  const faults = someLeaf(inputs, isNonFinite)
    ? message('code-not-finite')
    : await misfitOf(inputs, config.input_schema, context);
  return faults && message('code-inputs-unfit', { faults });
}

function refusalOf(ran: Exclude<SandboxEnd, { end: 'returned' }>, config: Config): Refusal {
  switch (ran.end) {
    case 'unparsed':
      return { status: 'invalid_source', reason: message('code-unparsed', { cause: ran.cause }) };
    case 'unavailable':
      return { status: 'runtime_unavailable', reason: message('sandbox-unavailable', { cause: ran.cause }) };
    case 'timed-out':
      return {
        status: 'timed_out',
        reason: message('timed-out-after', { what: message('the-code'), seconds: config.timeout_seconds }),
      };
    case 'raised':
      return { status: 'failed', reason: message('code-raised', { cause: ran.cause }) };
    case 'unsupported':
      return { status: 'failed', reason: message('code-unsupported', { cause: ran.cause }) };
    case 'too-large':
      return {
        status: 'invalid_output',
        reason: message('code-value-too-large', { limit: config.max_output_bytes }),
      };
    case 'not-json':
      return { status: 'invalid_output', reason: message('code-value-not-json', { cause: ran.cause }) };
  }
}

async function attempt(source: string, config: Config, context: StepContext): Promise<Attempt> {
  const ofSource = sourceFault(source, config);
  if (ofSource) return { status: 'invalid_source', reason: ofSource };
  const inputs = Object.fromEntries(
    Object.entries(config.input_mapping).map(([name, from]) => [name, context.resolve(from)]),
  );
  const ofInputs = await inputFault(inputs, config, context);

  // Only the sandbox can tell whether the source parses, and that fault comes before one of the inputs.
  const task: SandboxJob['task'] = ofInputs
    ? { kind: 'parse' }
    : { kind: 'call', input: compactJson(inputs) };
  const limits = { seconds: config.timeout_seconds, maxOutputBytes: config.max_output_bytes };
  const ran = await context.perform(
    {
      kind: 'sandbox',
      name: config.runtime_profile,
      request: { source, ...(!ofInputs && { inputs }), ...limits },
    },
    (signal) => context.ports.programs.runInSandbox({ source, task, ...limits }, signal),
  );
  if (ofInputs && ran.end !== 'unparsed') return { status: 'invalid_input', reason: ofInputs };
  if (ran.end !== 'returned') return { ...refusalOf(ran, config), ran };

  const output = parseJson(ran.json);
  const faults = await misfitOf(output, config.output_schema, context);
  return faults
    ? { status: 'invalid_output', reason: message('code-value-unfit', { faults }), ran }
    : { status: 'completed', json: ran.json, output, ran };
}

export const codeStep: StepType<{ step_config: Config }> = {
  traits: { family: 'outside', format: 7, stores: { keyIn: 'output_key', namespaceIn: 'output_namespace' } },
  blank: () => ({
    step_config: {
      source: blankSource.reference,
      runtime_profile: 'python-safe-v1',
      input_schema: { type: 'object' },
      output_schema: { type: 'object', properties: {} },
    },
  }),
  schema: fields({ step_config: configSchema }),

  needs: ({ own: { step_config: config } }) => ({
    codeProfile: config.runtime_profile,
    references: [{ key: 'source', source: config.source }, ...feedsOf('input_mapping', config.input_mapping)],
    writes:
      config.output_key === null
        ? []
        : [{ action: 'write', namespace: config.output_namespace, key: config.output_key }],
  }),

  check(
    {
      own: {
        step_config: { source },
      },
    },
    context,
  ) {
    const isEntry = ['history', 'history-entry'].includes(parseReference(source).kind);
    const better = `$steps.${context.stepBehind(source) ?? 'N'}.result`;
    return [
      ...(isEntry ? [finding('code-from-history', { source, better })] : []),
      finding('code-python-subset'),
    ];
  },

  async run(step, context) {
    const config = step.own.step_config;
    const source = context.resolve(config.source);
    const isText = typeof source === 'string';
    const end: Attempt = isText
      ? await attempt(source, config, context)
      : { status: 'invalid_source', reason: message('code-no-text', { source: config.source }) };
    const data = {
      status: end.status,
      profile_id: config.runtime_profile,
      source_sha256: isText ? await sha256Hex(source) : null,
      output: end.status === 'completed' ? end.output : null,
      stdout: end.ran?.stdout.replace(/\n$/, '') ?? '',
      elapsed_seconds: end.ran?.seconds ?? 0,
    };
    if (end.status !== 'completed') throw new StepFailure(end.reason, { data });
    const { output_key: key, output_namespace: namespace } = config;
    return {
      result: end.json,
      data,
      entry: `Step ${step.number}. ${step.title} [CODE]\n${resultWord[context.inputs.language]}: ${end.json}\n`,
      changes: key === null ? [] : [{ action: 'write', namespace, key, value: end.output }],
    };
  },
};
