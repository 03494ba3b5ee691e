// How often each step of one chain can run.
import type { Chain, Step } from '../../chain/chain.ts';
import { dependantsOf, depthsOf } from '../../chain/graph.ts';
import { activePolicy } from '../../chain/replan-policy.ts';
import { needsOf, traitsOf } from '../registry.ts';
import { skippedByChoice } from '../run/branches.ts';
import { mostRollbacks } from '../run/replan/budgets.ts';
import type { Range } from './range.ts';

/** Each way is walked in full, so their number is bounded to keep the estimate linear in steps. */
const maxWays = 64;
const maxStepsWalked = 100_000;

export interface Flow {
  waves: Step[][];
  /** The passes of a step that is not skipped, by loops alone. */
  passes: Map<Step, Range>;
  /** The most rollbacks, each of which may run every step again. */
  replans: number;
  /** For each way through the conditionals, the steps that run. */
  ways: ReadonlySet<Step>[];
  /** The steps that are on every way. */
  sure: ReadonlySet<Step>;
}

function wavesOf(steps: readonly Step[], depths: ReadonlyMap<number, number>): Step[][] {
  const waves = Map.groupBy(steps, (step) => depths.get(step.number) ?? 0);
  return [...waves].sort(([left], [right]) => left - right).map(([, wave]) => wave);
}

/** A tail that shares its wave, or runs before a part of its body, may not repeat all that it names. */
function loopsAreOrderly(waves: readonly Step[][]): boolean {
  let lowestLater = Infinity;
  return waves.toReversed().every((wave) => {
    const tail = wave.find((step) => step.loop_back_to !== null);
    const isOrderly = !tail || (wave.length === 1 && tail.number < lowestLater);
    lowestLater = wave.reduce((lowest, step) => Math.min(lowest, step.number), lowestLater);
    return isOrderly;
  });
}

/** Loops add up rather than multiply, because an outer loop does not renew an inner one's count. */
function passesOf(steps: readonly Step[], restartsInFull: boolean): Map<Step, Range> {
  const changes = steps.flatMap(({ number, loop_back_to: head, loop_config: loop }) => {
    if (head === null || head > number) return [];
    const most = loop.max_iterations;
    const least = restartsInFull && !loop.condition_key ? most : 0;
    return [
      { from: head, least, most },
      { from: number + 1, least: -least, most: -most },
    ];
  });
  changes.sort((left, right) => right.from - left.from);

  const passes = new Map<Step, Range>();
  let current = { least: 1, most: 1 };
  for (const step of steps.toSorted((left, right) => left.number - right.number)) {
    for (let next = changes.at(-1); next && next.from <= step.number; next = changes.at(-1)) {
      current = { least: current.least + next.least, most: current.most + next.most };
      changes.pop();
    }
    passes.set(step, current);
  }
  return passes;
}

function waysOf(chain: Chain, waves: Step[][], depths: ReadonlyMap<number, number>): ReadonlySet<Step>[] {
  const dependants = dependantsOf(chain.steps);
  const depthOf = (step: Step): number => depths.get(step.number) ?? 0;

  function afterChoice(way: ReadonlySet<Step>, conditional: Step, choice: number | null): Set<Step> {
    const isSkipped = skippedByChoice(dependants, conditional.number, choice);
    return new Set([...way].filter((step) => depthOf(step) <= depthOf(conditional) || !isSkipped(step)));
  }

  const upTo = (way: ReadonlySet<Step>, last: Step): Set<Step> =>
    new Set([...way].filter((step) => depthOf(step) <= depthOf(last)));

  let ways: ReadonlySet<Step>[] = [new Set(chain.steps)];
  let walked = 0;
  for (const step of waves.flat()) {
    const forks = [...new Set(needsOf(step, chain).choices)].map(
      (to) => (way: ReadonlySet<Step>) => afterChoice(way, step, to),
    );
    // A step that ends the chain may fail instead.
    if (traitsOf(step)?.ends)
      forks.push(
        (way) => upTo(way, step),
        (way) => new Set(way),
      );
    if (forks.length === 0) continue;
    walked += forks.length * ways.filter((way) => way.has(step)).length;
    if (walked > maxWays || walked * chain.steps.length > maxStepsWalked) {
      // Too many to walk: from here on, either nothing runs or everything does.
      return [...ways.map((way) => upTo(way, step)), new Set(chain.steps)];
    }
    ways = ways.flatMap((way) => (way.has(step) ? forks.map((fork) => fork(way)) : [way]));
  }
  return ways;
}

export function flowOf(chain: Chain): Flow {
  const depths = depthsOf(chain.steps);
  const waves = wavesOf(chain.steps, depths);
  const policy = activePolicy(chain);
  const replans = policy ? mostRollbacks(policy.budgets) : 0;
  const ways = waysOf(chain, waves, depths);
  const sure = new Set(chain.steps.filter((step) => ways.every((way) => way.has(step))));
  // A conditional that runs again may choose otherwise, so one run can take every branch, or skip every one.
  const repeats = replans > 0 || chain.steps.some((step) => step.loop_back_to !== null);
  const mixed = repeats && ways.length > 1 ? [sure, new Set(chain.steps)] : [];
  const passes = passesOf(chain.steps, ways.length === 1 && loopsAreOrderly(waves));
  return { waves, passes, replans, ways: [...ways, ...mixed], sure };
}
