import type { Chain, Step } from '../../chain/chain.ts';
import type { NestingKey } from '../../chain/nesting.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { resultText } from '../python/text.ts';

/** Preflight blocks with this, and a forced run fails with its message. */
export function missingPart({ json }: Step, key: NestingKey): Finding {
  const pointer = json.sub_chain_ref;
  return pointer
    ? finding('nested-chain-elsewhere', { pointer: resultText(pointer) })
    : finding('nested-part-missing', { key });
}

export function setsDefaults({ default_llm_config: config }: Chain): boolean {
  return (
    config !== null && (Boolean(config.model) || config.temperature !== null || config.max_tokens !== null)
  );
}

export function checkDefaultsReach(outer: Chain, nested: readonly Chain[]): Finding[] {
  return setsDefaults(outer) && !nested.every(setsDefaults) ? [finding('defaults-skip-nested-chain')] : [];
}
