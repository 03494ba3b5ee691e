import type { ModelReply } from '../../log/chat.ts';
import { promptOf } from '../../log/prompts.ts';
import type { RunView } from '../../log/run-view.ts';
import { message } from '../../messages/index.ts';
import { BudgetSpent, type ModelPort } from '../ports/model.ts';
import { formatDollars, type CostOf } from './prices.ts';
import { guessPrompt, replyTokens } from './tokens.ts';

export interface BudgetLimits {
  maxTokens?: number | null;
  /** In US dollars. */
  maxCost?: number | null;
}

export interface Budget {
  /** The `admit` of one run's model port. All the runs that take one from a budget share it. */
  admitter(costOf: CostOf): ModelPort['admit'];
  /** Counts what one more earlier run has spent. Absent if there is no limit. */
  count?(earlier: RunView): void;
}

/** A request that was answered. */
interface Charge {
  model: string;
  guessedPrompt: number;
  reply: ModelReply;
}

/** Room for the reply of a request with no `max_tokens`, until one has shown how long replies are. */
const firstReplyTokens = 16;

function* chargesOf(views: Iterable<RunView>): Generator<Charge> {
  for (const view of views) {
    for (const { id, call, end, reused } of view.effects.values()) {
      if (call.kind !== 'model' || !end?.reply || reused) continue;
      const guessedPrompt = guessPrompt(promptOf(view, id), call.functions);
      yield { model: call.settings.model, guessedPrompt, reply: end.reply };
    }
  }
}

/** `earlier` holds the runs that are being resumed: what they have spent counts. */
export function openBudget({ maxTokens, maxCost }: BudgetLimits, earlier: Iterable<RunView> = []): Budget {
  const [tokenLimit, costLimit] = [maxTokens ?? Infinity, maxCost ?? Infinity];
  if (tokenLimit === Infinity && costLimit === Infinity) return { admitter: () => undefined };

  const unpaid = [...chargesOf(earlier)];
  const committed = { tokens: 0, cost: 0 };
  const replies = { count: 0, tokens: 0 };
  let lastPrompt = { guessed: 1, counted: 1 };

  function pay({ model, guessedPrompt, reply }: Charge, costOf: CostOf): void {
    const tokens = reply.usage ?? { prompt: guessedPrompt, completion: replyTokens(reply), cached: 0 };
    committed.tokens += tokens.prompt + tokens.completion;
    committed.cost += reply.usage?.cost ?? costOf(model, tokens) ?? 0;
    replies.count++;
    replies.tokens += tokens.completion;
    if (reply.usage) lastPrompt = { guessed: guessedPrompt, counted: reply.usage.prompt };
  }

  /** A server that counted more than was guessed will do so again. */
  function expectedPrompt(guessed: number): number {
    const excess = Math.max(0, lastPrompt.counted - lastPrompt.guessed);
    return Math.ceil(guessed + excess * Math.min(1, guessed / lastPrompt.guessed));
  }

  function check(model: string, tokens: number, cost: number | null): void {
    if (committed.tokens + tokens > tokenLimit)
      throw new BudgetSpent(
        message('stop-token-budget', { limit: tokenLimit, used: committed.tokens, next: tokens }),
      );
    if (costLimit === Infinity) return;
    if (cost === null) {
      throw new BudgetSpent(message('stop-price-unknown', { model }));
    }
    if (committed.cost + cost > costLimit) {
      throw new BudgetSpent(
        message('stop-cost-budget', {
          limit: formatDollars(costLimit),
          used: formatDollars(committed.cost),
          next: formatDollars(cost),
        }),
      );
    }
  }

  return {
    count: (view) => void unpaid.push(...chargesOf([view])),
    admitter:
      (costOf) =>
      ({ messages, functions, settings: { model, max_tokens: cap } }) => {
        for (const charge of unpaid.splice(0)) pay(charge, costOf);
        const guessedPrompt = guessPrompt(messages, functions);
        const prompt = expectedPrompt(guessedPrompt);
        const usualReply = replies.count > 0 ? Math.ceil(replies.tokens / replies.count) : firstReplyTokens;
        const completion = cap && cap > 0 ? cap : usualReply;
        const cost = costOf(model, { prompt, completion, cached: 0 });
        check(model, prompt + completion, cost);

        committed.tokens += prompt + completion;
        committed.cost += cost ?? 0;
        return (reply) => {
          committed.tokens -= prompt + completion;
          committed.cost -= cost ?? 0;
          if (reply) pay({ model, guessedPrompt, reply }, costOf);
        };
      },
  };
}
