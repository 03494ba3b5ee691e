import type { CostOf } from '../../engine/estimate/prices.ts';
import { guessPrompt, replyTokens } from '../../engine/estimate/tokens.ts';
import { addTotals, noTotals, type Totals } from '../../library/runs/follow-ups.ts';
import { promptOf } from '../../log/prompts.ts';
import type { RunView } from '../../log/run-view.ts';

/** A reply that was cut off has been paid for, but its count never came, so that one is guessed. */
export function spentIn(view: RunView, costOf: CostOf): Totals {
  const { usage } = view.spend;
  const counted = usage ? { tokens: usage.prompt + usage.completion, cost: usage.cost } : noTotals;
  return [...view.effects.values()]
    .flatMap(({ id, call, end }) => {
      if (call.kind !== 'model' || !end?.error || !end.reply || end.reply.usage) return [];
      const [prompt, completion] = [guessPrompt(promptOf(view, id), call.functions), replyTokens(end.reply)];
      return {
        tokens: prompt + completion,
        cost: costOf(call.settings.model, { prompt, completion, cached: 0 }),
      };
    })
    .reduce(addTotals, counted);
}
