// A batch's items share one server, so what it says to one of them holds for all.
import pLimit from 'p-limit';
import { ModelError, type ModelPort } from '../../engine/ports/model.ts';
import { sleep } from '../../engine/timing.ts';
import type { Message } from '../../messages/wording.ts';

interface ItemPace {
  aroundModel: (model: ModelPort) => ModelPort;
  /** Call it when the item's run has ended. It gives the reason, if no more items should be tried. */
  ended(hasFailed: boolean): Message | undefined;
}

const leastHoldSeconds = 0.5;
/** One more request may go at a time after this many replies with no rate limit between them. */
const repliesPerStep = 8;
const mostDoubtfulItems = 3;

/** Gives each item its share of the pace. */
export function openPace(): () => ItemPace {
  const inTurn = pLimit(Infinity);
  let [holdUntil, replies, doubtfulItems] = [0, 0, 0];

  function slowDown({ retryAfter }: ModelError): void {
    holdUntil = Math.max(holdUntil, performance.now() + Math.max(retryAfter, leastHoldSeconds) * 1000);
    inTurn.concurrency = Math.ceil(Math.min(inTurn.concurrency, inTurn.activeCount) / 2);
    replies = 0;
  }

  return () => {
    let fault: ModelError | undefined;
    const paced =
      (model: ModelPort): ModelPort['complete'] =>
      async (request, options) => {
        while (performance.now() < holdUntil)
          await sleep((holdUntil - performance.now()) / 1000, options.signal);
        options.signal.throwIfAborted();
        try {
          const reply = await model.complete(request, options);
          if (++replies % repliesPerStep === 0) inTurn.concurrency += 1;
          fault = undefined;
          return reply;
        } catch (error) {
          if (!(error instanceof ModelError)) throw error;
          fault = error;
          if (error.server === 'busy' || error.retryAfter > 0) slowDown(error);
          throw error;
        }
      };
    return {
      aroundModel: (model) => ({
        ...model,
        complete: (request, options) => inTurn(paced(model), request, options),
      }),
      ended(hasFailed) {
        const state = hasFailed ? fault?.server : undefined;
        doubtfulItems = state ? doubtfulItems + 1 : 0;
        return state && (state !== 'doubtful' || doubtfulItems >= mostDoubtfulItems)
          ? fault?.reason
          : undefined;
      },
    };
  };
}
