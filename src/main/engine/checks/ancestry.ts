import { lastDependency, type Outline, type StepPosition } from './outline.ts';

/** How many steps all the searches of one chain may visit. */
const searchBudget = 2_000_000;

export type IsAncestor = (above: StepPosition, below: StepPosition) => boolean;

/** Hangs each step under one of its dependencies, and numbers that forest so that every subtree is a range. */
function subtreeRanges(places: readonly StepPosition[]): Map<StepPosition, { start: number; size: number }> {
  const ranges = new Map(places.map((place) => [place, { start: 0, size: 1, used: 1 }]));
  const root = { start: 0, size: 0, used: 0 };
  const links = Array.from(ranges, ([place, range]) => {
    const parent = lastDependency(place);
    return { range, parent: (parent && ranges.get(parent)) ?? root };
  });
  for (const { range, parent } of links.toReversed()) parent.size += range.size;
  for (const { range, parent } of links) {
    range.start = parent.start + parent.used;
    parent.used += range.size;
  }
  return ranges;
}

/**
 * Whether one step depends on another, directly or not. Along a line that takes no search. Once a tangled chain has
 * used up the budget the answer is yes, which keeps preflight quick and quiet.
 */
export function ancestryOf({ places }: Outline): IsAncestor {
  let ranges: ReturnType<typeof subtreeRanges> | undefined;
  let budget = searchBudget;

  function isInSubtree(above: StepPosition, below: StepPosition): boolean {
    ranges ??= subtreeRanges(places);
    const { start = 0, size = 0 } = ranges.get(above) ?? {};
    const offset = (ranges.get(below)?.start ?? -1) - start;
    return offset >= 0 && offset < size;
  }

  return (above, below) => {
    if (above.wave >= below.wave) return false;
    const reached = new Set([below]);
    for (const place of reached) {
      budget -= place.dependencies.length;
      if (budget < 0 || isInSubtree(above, place)) return true;
      for (const dependency of place.dependencies) if (dependency.wave >= above.wave) reached.add(dependency);
    }
    return false;
  };
}
