import { z } from 'zod';
import { refusedAs } from '../../chain/faults.ts';
import {
  boolean,
  code,
  dictionary,
  distinct,
  fields,
  identifier,
  notBlank,
  number,
  optional,
  reference,
  runReference,
  template,
} from '../../chain/fields.ts';
import { decisionProviders, type DecisionProvider, type DecisionUse } from '../ports/decisions.ts';
import { readTemplate } from '../prompts/template.ts';
import { questionSchema } from './questions.ts';

export const wholeTask = '$outer_context';

/** A key is sent there, so it goes in clear to this computer alone. */
function isSafeAddress(text: string): boolean {
  const url = URL.parse(text);
  if (!url || url.username || url.password || /[?#]/.test(text)) return false;
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(url.hostname);
  return url.protocol === 'https:' || (url.protocol === 'http:' && isLocal);
}

const written = fields(
  {
    provider: z.enum(Object.keys(decisionProviders) as DecisionProvider[]).default('openai'),
    model: notBlank,
    base_url: optional(
      code.refine(isSafeAddress, refusedAs('fault-decision-address')).meta({ role: 'code' }),
    ),
    api_key_env: optional(identifier),
    questions: z.array(questionSchema).min(1).max(400).check(distinct('name')),
    primary_question: optional(z.string()),
    state_source: runReference.default(wholeTask),
    state_template: optional(template),
    input_mapping: dictionary(reference).default({}),
    timeout: number(z.number().positive().max(600)).default(30),
    max_retries: number(z.int().min(0).max(5)).default(2),
    max_state_bytes: number(z.int().min(1024).max(4_194_304)).default(262_144),
    fail_on_uncertain: boolean.default(true),
    output_memory_key: optional(notBlank),
    output_namespace: notBlank.default('decision'),
  },
  [
    'provider',
    'model',
    { key: 'base_url', when: { provider: ['azure_openai'] } },
    'state_source',
    'questions',
  ],
);

export type DecisionConfig = z.output<typeof written>;

function* faultsOf(config: DecisionConfig): Generator<[keyof DecisionConfig, ReturnType<typeof refusedAs>]> {
  const { provider, base_url, primary_question: primary, state_template: text } = config;
  if (!base_url && !decisionProviders[provider].baseUrl) yield ['base_url', refusedAs('fault-required')];
  const names = config.questions.map(({ name }) => name);
  if (primary !== null && !names.includes(primary)) {
    const found = JSON.stringify(primary);
    yield ['primary_question', refusedAs('fault-not-one-of', { values: names.join(', '), found })];
  }
  const mapped = Object.keys(config.input_mapping);
  if (text === null) {
    if (mapped.length > 0) yield ['input_mapping', refusedAs('fault-mapping-needs-template')];
    return;
  }
  const { fault, isPlain } = readTemplate('state_template', text, mapped);
  if (!text.trim()) yield ['state_template', refusedAs('fault-empty')];
  if (fault || !isPlain) yield ['state_template', refusedAs('fault-state-template')];
}

export const decisionConfigSchema = written.superRefine((config, context) => {
  for (const [key, fault] of faultsOf(config)) context.addIssue({ code: 'custom', path: [key], ...fault });
});

/** By the key that holds each. */
export function stateSources(config: DecisionConfig): [key: string, source: string][] {
  if (config.state_template === null) return [['state_source', config.state_source]];
  return Object.entries(config.input_mapping)
    .filter(([, source]) => source.startsWith('$'))
    .map(([name, source]) => [`input_mapping.${name}`, source]);
}

export function useOf(config: DecisionConfig): DecisionUse {
  const { provider, base_url, api_key_env } = config;
  const usual = decisionProviders[provider];
  return {
    provider,
    // As it will be contacted, so that what is approved cannot look like another host.
    baseUrl: new URL(base_url ?? usual.baseUrl ?? '').href.replace(/\/+$/, ''),
    keyVariable: api_key_env ?? usual.keyVariable,
    sources: stateSources(config).map(([, source]) => source),
  };
}
