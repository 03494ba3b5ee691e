// The keys that `command` and `shell_session` share.
import { z } from 'zod';
import { refusedAs } from '../../chain/faults.ts';
import {
  boolean,
  code,
  dictionary,
  dottedId,
  fields,
  identifier,
  integer,
  notBlank,
  number,
  optional,
  reference,
  seconds,
} from '../../chain/fields.ts';

const areDistinct = (texts: readonly string[]): boolean => new Set(texts).size === texts.length;
const differInAnyCase = (texts: readonly string[]): boolean =>
  areDistinct(texts.map((text) => text.toUpperCase()));

/** No system can pass a NUL to a program. */
export const word = code.refine((text) => !text.includes('\0'), refusedAs('fault-has-nul'));

export const filledWord = word.regex(/\S/, refusedAs('fault-empty')).meta({ role: 'code' });

export const commandIds = z.array(dottedId).refine(areDistinct, refusedAs('fault-repeats'));

export const namedSources = (source: z.ZodType<string> = reference): z.ZodType<Record<string, string>> =>
  dictionary(source).superRefine((mapping, context) => {
    for (const name of Object.keys(mapping))
      if (!identifier.safeParse(name).success)
        context.addIssue({ code: 'custom', path: [name], ...refusedAs('fault-not-name') });
  });

/** Each name becomes a variable in upper case. */
export const variableSources = namedSources().refine(
  (mapping) => differInAnyCase(Object.keys(mapping)),
  refusedAs('fault-repeats-in-any-case'),
);

const environment = dictionary(word)
  .refine((env) => differInAnyCase(Object.keys(env)), refusedAs('fault-repeats-in-any-case'))
  .refine(
    (env) => Object.keys(env).every((name) => /^(?!CARL_(ARG|ARTIFACT)_)[^=]+$/i.test(name)),
    refusedAs('fault-not-variable'),
  );

const staysInside = (path: string): boolean =>
  !path.includes('\\') && path.split('/').every((part) => !['', '.', '..'].includes(part));

const declaredFile = {
  name: identifier,
  path: word.refine(staysInside, refusedAs('fault-not-inner-path')).meta({ role: 'code' }),
  media_type: z.string().min(1).default('application/octet-stream'),
  max_bytes: optional(integer(1)),
};

const fileList = <File extends { name: string; path: string }>(file: z.ZodType<File>): z.ZodType<File[]> =>
  z
    .array(file)
    .refine(
      (files) =>
        differInAnyCase(files.map(({ name }) => name)) && differInAnyCase(files.map(({ path }) => path)),
      refusedAs('fault-repeats-in-any-case'),
    )
    .default([]);

/** The keys of `result_data`, which `output_key` would overwrite. */
const dataKey =
  /^(exit_code|std(out|err)(_truncated)?|artifacts|network_(policy|enforced)|enforcement_report|command(_source|_count)?|resolved_argument_count|shell|script_sha256|capability_(id|revision|fingerprint))$/;

export const localRunFields = {
  input_mapping: variableSources.default({}),
  env: environment.default({}),
  working_dir: optional(filledWord),
  artifact_inputs: fileList(fields({ ...declaredFile, source: reference }, ['name', 'source', 'path'])),
  artifact_outputs: fileList(fields(declaredFile, ['name', 'path'])),
  timeout: seconds.default(30),
  artifact_io_timeout: seconds.default(30),
  allow_nonzero_exit: boolean.default(false),
  max_output_bytes: integer(1).default(1_000_000),
  output_key: notBlank.refine((key) => !dataKey.test(key), refusedAs('fault-key-reserved')).default('result'),
  runtime: z.string().default('local'),
  network: z.enum(['none', 'allowlist', 'host']).default('none'),
  network_allowlist: z.array(filledWord).default([]),
  cpu_limit: optional(number(z.number().positive())),
  mem_limit: optional(
    z.string().regex(/^\s*(?=[\d.]*[1-9])\d+(\.\d+)?\s*([kmgt]i?)?b?\s*$/i, refusedAs('fault-not-size')),
  ),
  pids_limit: optional(integer(1)),
  enforcement_mode: z.enum(['strict', 'best_effort']).default('strict'),
};

export type LocalRunConfig = z.output<z.ZodObject<typeof localRunFields>>;

export function refineNetwork(
  { network, network_allowlist: hosts }: LocalRunConfig,
  context: z.RefinementCtx,
): void {
  if ((network === 'allowlist') === hosts.length > 0) return;
  const fault = refusedAs(hosts.length > 0 ? 'fault-hosts-unused' : 'fault-empty');
  context.addIssue({ code: 'custom', path: ['network_allowlist'], ...fault });
}
