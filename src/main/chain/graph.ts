// Everything here is iterative and linear, because a chain may be one line of tens of thousands of steps.

export interface GraphNode {
  number: number;
  dependencies: readonly number[];
}

/** For each step, the steps that list it as a dependency, each once and in list order. */
export function dependantsOf<Node extends GraphNode>(steps: readonly Node[]): Map<number, Node[]> {
  const dependants = new Map<number, Node[]>(steps.map((step) => [step.number, []]));
  for (const step of steps) {
    for (const dependency of new Set(step.dependencies)) dependants.get(dependency)?.push(step);
  }
  return dependants;
}

/** The wave that each step runs in if nothing steers, from 0. Steps on a cycle, or below one, are left out. */
export function depthsOf(steps: readonly GraphNode[]): Map<number, number> {
  const dependants = dependantsOf(steps);
  const unmet = new Map(
    steps.map((step) => [step, new Set(step.dependencies.filter((number) => dependants.has(number))).size]),
  );
  const depths = new Map<number, number>();
  let wave = steps.filter((step) => unmet.get(step) === 0);
  for (let depth = 0; wave.length > 0; depth++) {
    for (const step of wave) depths.set(step.number, depth);
    wave = wave
      .flatMap((step) => dependants.get(step.number) ?? [])
      .filter((dependant) => unmet.set(dependant, (unmet.get(dependant) ?? 0) - 1).get(dependant) === 0);
  }
  return depths;
}

/** The numbers that can be reached from a start by following `next`, without the start unless a path leads back to it. */
export function reachable(start: number, next: (number: number) => Iterable<number>): Set<number> {
  const found = new Set(next(start));
  for (const number of found) for (const further of next(number)) found.add(further);
  return found;
}

/** The steps that depend on one, directly or not, by a path that does not pass through `avoiding`. */
export function stepsBelow(
  dependants: ReadonlyMap<number, readonly GraphNode[]>,
  number: number,
  avoiding?: number,
): Set<number> {
  return reachable(number, (from) =>
    (dependants.get(from) ?? []).map((step) => step.number).filter((next) => next !== avoiding),
  );
}

/** The steps of one dependency cycle, each depending on the next. Empty if there is none. */
export function findCycle(steps: readonly GraphNode[]): number[] {
  const depths = depthsOf(steps);
  const stuck = new Map(steps.filter((step) => !depths.has(step.number)).map((step) => [step.number, step]));
  const visited = new Set<number>();
  let current = stuck.keys().next().value;
  while (current !== undefined && !visited.has(current)) {
    visited.add(current);
    current = stuck.get(current)?.dependencies.find((number) => stuck.has(number));
  }
  return current === undefined ? [] : [...visited].slice([...visited].indexOf(current));
}

/** The body of a loop: every step whose number lies from `loop_back_to` to the tail's. */
export function loopBody<Node extends GraphNode>(
  steps: readonly Node[],
  tail: GraphNode & { loop_back_to: number | null },
): Node[] {
  const head = tail.loop_back_to;
  return head === null ? [] : steps.filter((step) => step.number >= head && step.number <= tail.number);
}
