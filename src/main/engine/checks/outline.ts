// How a chain would run if nothing failed, worked out once so that each question about a step is answered at once.
import type { Chain, Step } from '../../chain/chain.ts';
import { depthsOf } from '../../chain/graph.ts';
import { needsOf, roleOf, traitsOf } from '../registry.ts';
import type { Needs } from '../step-type.ts';

export interface Loop {
  head: number;
  tail: number;
  lastWave: number;
}

export interface StepPosition {
  step: Step;
  needs: Needs;
  wave: number;
  dependencies: StepPosition[];
  dependants: StepPosition[];
  /** The first step of the branch that it lies on. Steps on different branches never run together. */
  branch: StepPosition | undefined;
  /** The step that may choose this one. */
  chooser: StepPosition | undefined;
  /** The steps of its wave and its branch, itself included, in list order. */
  siblings: StepPosition[];
  /** Loops that overlap count as one. */
  loop: Loop | undefined;
  /** It, or a step above it, waits for an event that is not given, so it may run in any later wave. */
  delayed: boolean;
}

export interface Outline {
  /** Wave by wave, each in list order. */
  places: StepPosition[];
  byNumber: ReadonlyMap<number, StepPosition>;
  /** In the order of their history entries. */
  byEntry: StepPosition[];
  /** How many steps come before each wave, and last of all how many there are. */
  countBefore: number[];
  hasLoops: boolean;
  hasChoices: boolean;
  /** After the first wave that may add steps, the waves are no longer these. */
  firstAddingWave: number;
}

function branchOf(place: StepPosition): StepPosition | undefined {
  if (place.chooser) return place;
  const [first, second] = new Set(place.dependencies.flatMap(({ branch }) => branch ?? []));
  // Where branches join, the chain is back on the branch that their chooser is on.
  return second ? first?.chooser?.branch : first;
}

function markLoops(places: readonly StepPosition[]): boolean {
  let loop: Loop | undefined;
  for (const place of places.toSorted((left, right) => right.step.number - left.step.number)) {
    const { number, loop_back_to: head } = place.step;
    if (loop && number < loop.head) loop = undefined;
    if (head !== null && head <= number) loop ??= { head, tail: number, lastWave: 0 };
    if (!loop) continue;
    loop.head = Math.min(loop.head, head ?? Infinity);
    loop.lastWave = Math.max(loop.lastWave, place.wave);
    place.loop = loop;
  }
  return places.some((place) => place.loop);
}

function markSiblings(wave: readonly StepPosition[]): void {
  for (const siblings of Map.groupBy(wave, (place) => place.branch).values())
    for (const place of siblings) place.siblings = siblings;
}

export function outlineOf(chain: Chain, givenEvents: ReadonlySet<string>): Outline {
  const depths = depthsOf(chain.steps);
  const places = chain.steps
    .map((step): StepPosition => ({
      step,
      needs: needsOf(step, chain),
      wave: depths.get(step.number) ?? 0,
      dependencies: [],
      dependants: [],
      branch: undefined,
      chooser: undefined,
      siblings: [],
      loop: undefined,
      delayed: false,
    }))
    .sort((left, right) => left.wave - right.wave);
  const byNumber = new Map(places.map((place) => [place.step.number, place]));

  for (const place of places) {
    const { dependencies, triggered_by } = place.step;
    place.dependencies = [...new Set(dependencies)].flatMap((number) => byNumber.get(number) ?? []);
    for (const dependency of place.dependencies) dependency.dependants.push(place);
    place.branch = branchOf(place);
    place.delayed =
      triggered_by.some((name) => !givenEvents.has(name)) ||
      place.dependencies.some(({ delayed }) => delayed);
    for (const choice of place.needs.choices ?? []) {
      const target = choice === null ? undefined : byNumber.get(choice);
      if (target && target.wave > place.wave) target.chooser = place;
    }
  }

  const countBefore = [0];
  for (const wave of Map.groupBy(places, (place) => place.wave).values()) {
    markSiblings(wave);
    countBefore.push((countBefore.at(-1) ?? 0) + wave.length);
  }
  return {
    places,
    byNumber,
    byEntry: places.toSorted((left, right) => left.wave - right.wave || left.step.number - right.step.number),
    countBefore,
    hasLoops: markLoops(places),
    hasChoices: places.some(({ needs }) => needs.choices),
    firstAddingWave: places.find(({ needs }) => needs.addsSteps)?.wave ?? Infinity,
  };
}

/** The first wave whose work the step can never see, not even in a later pass of its loop. */
export function horizonOf({ wave, loop, delayed }: StepPosition): number {
  if (delayed) return Infinity;
  return loop ? loop.lastWave + 1 : wave;
}

const highest = (places: readonly StepPosition[]): StepPosition | undefined =>
  places.reduce<StepPosition | undefined>(
    (best, place) => (best && best.step.number > place.step.number ? best : place),
    undefined,
  );

/** Of the dependencies in the wave just before, the one whose history entry comes last. */
export const lastDependency = (place: StepPosition): StepPosition | undefined =>
  highest(place.dependencies.filter(({ wave }) => wave === place.wave - 1));

const lastOfSiblings = new WeakMap<StepPosition[], StepPosition | undefined>();

/** The sibling whose history entry comes last. */
export function lastSibling({ siblings }: StepPosition): StepPosition | undefined {
  if (!lastOfSiblings.has(siblings)) lastOfSiblings.set(siblings, highest(siblings));
  return lastOfSiblings.get(siblings);
}

/** The steps that can be the last to do real work. */
export function answeringPlaces({ byEntry }: Outline): Set<StepPosition> {
  const answering = new Set<StepPosition>();
  const followed = new Set<StepPosition>();
  const endedBranches = new Set<StepPosition | undefined>();
  for (const place of byEntry) {
    if (!traitsOf(place.step)?.ends || place.delayed || endedBranches.has(place.branch)) continue;
    answering.add(place);
    endedBranches.add(place.branch);
  }
  for (const place of byEntry.toReversed()) {
    const works = roleOf(place.step) !== 'bookkeeping';
    if (works && !followed.has(place) && !endedBranches.has(place.branch)) answering.add(place);
    if (works) endedBranches.add(place.branch);
    if (works || followed.has(place)) for (const dependency of place.dependencies) followed.add(dependency);
  }
  return answering;
}

/** Step numbers for a sentence. */
export function listed(places: readonly StepPosition[]): string {
  const shown = places.slice(0, 8).map(({ step }) => step.number);
  return [...shown, ...(places.length > shown.length ? ['…'] : [])].join(', ');
}
