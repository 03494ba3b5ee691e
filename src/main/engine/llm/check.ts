import type { Chain } from '../../chain/chain.ts';
import type { LlmConfig } from '../../chain/model-settings.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { searchOf } from './context-queries.ts';
import { textKeys, type LlmFields } from './fields.ts';

const referenceInText =
  /\$(?:history(?:\[-?\d+\]|\b)|outer_context\b|(?:memory|steps|metadata|event|ltm)\.[\p{L}\p{N}_.]*[\p{L}\p{N}_])/u;

export function checkLiteralText(key: string, text: string): Finding[] {
  const [reference] = referenceInText.exec(text) ?? [];
  return reference ? [finding('reference-in-text', { key, reference })] : [];
}

export function checkIdleTimeout(key: string, config: LlmConfig | null): Finding[] {
  return config?.timeout ? [finding('llm-timeout-ignored', { key })] : [];
}

export function checkLlmFields(own: LlmFields, chain: Chain): Finding[] {
  const config = own.llm_config;
  const findings = [
    ...textKeys.flatMap((key) => checkLiteralText(key, own[key])),
    ...checkIdleTimeout('llm_config', config),
  ];
  if (config?.use_message_history && config.execution_mode === 'self_critic')
    findings.push(finding('self-critic-in-conversation'));
  if (own.step_context_queries.some((query) => searchOf(query, chain).strategy === 'vector'))
    findings.push(finding('vector-search-as-substring'));
  return findings;
}

/** What `default_llm_config` sets in vain: steps inherit only its model, temperature and token limit. */
export function checkDefaultConfig({ default_llm_config: config }: Chain): Finding[] {
  const setsMode = config?.use_message_history || config?.execution_mode === 'self_critic';
  return [
    ...checkIdleTimeout('default_llm_config', config),
    ...(setsMode ? [finding('default-mode-ignored')] : []),
  ];
}
