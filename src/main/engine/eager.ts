import type { Chain, Step } from '../chain/chain.ts';
import { parseReference } from '../chain/reference.ts';
import { needsOf, referencesOf } from './registry.ts';

/** What keeps a chain from running eagerly. `cause` is spelled as in the chain file, so it needs no translation. */
export interface WaveCause {
  cause: string;
  step?: number;
}

function causeIn(step: Step, chain: Chain): string | undefined {
  if (step.loop_back_to !== null) return 'loop_back_to';
  if (step.triggered_by.length > 0) return 'triggered_by';
  return (
    needsOf(step, chain).waves ??
    referencesOf(step, chain).find(({ source }) => parseReference(source).kind === 'event')?.source
  );
}

/** Undefined if the chain can run eagerly. */
export function whyWaves(chain: Chain): WaveCause | undefined {
  if (chain.replan_policy?.enabled) return { cause: 'replan_policy' };
  for (const step of chain.steps) {
    const cause = causeIn(step, chain);
    if (cause) return { cause, step: step.number };
  }
  return undefined;
}
