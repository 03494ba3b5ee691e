import { finding, type Finding } from '../../messages/findings/index.ts';
import type { CheckedLevel, PlacedFinding } from './level.ts';
import { listed, type StepPosition } from './outline.ts';

const targetsOf = ({ needs }: StepPosition, { outline }: CheckedLevel): StepPosition[] =>
  [...new Set(needs.choices)].flatMap((choice) =>
    choice === null ? [] : (outline.byNumber.get(choice) ?? []),
  );

/** Whether a choice that stays in the loop skips this target outside it, which no later pass brings back. */
function isLostExit(exit: StepPosition, chooser: StepPosition, level: CheckedLevel): boolean {
  if (!chooser.loop || exit.loop === chooser.loop) return false;
  const staying = targetsOf(chooser, level).filter((target) => target.loop === chooser.loop);
  return staying.some((target) => !level.isAncestor(target, exit));
}

export function* checkChoices(place: StepPosition, level: CheckedLevel): Generator<Finding> {
  for (const target of new Set(place.needs.choices)) {
    const chosen = target === null ? undefined : level.outline.byNumber.get(target);
    if (target === null) yield finding('branch-no-default');
    else if (!chosen) yield finding('branch-target-missing', { target });
    else if (!level.isAncestor(place, chosen)) yield finding('branch-target-independent', { target });
    else if (isLostExit(chosen, place, level)) yield finding('loop-skips-exit', { target });
  }
}

/**
 * The steps that every choice skips. Whatever else is skipped lies below one of these, so only the next wave has to
 * be looked at.
 */
function* checkStranded(chooser: StepPosition, level: CheckedLevel): Generator<Finding> {
  const targets = new Set(targetsOf(chooser, level));
  if (targets.size === 0) return;
  const isSpared = (place: StepPosition): boolean =>
    [place, ...place.dependencies].some((each) => targets.has(each));
  const next = chooser.siblings
    .flatMap(({ dependants }) => dependants)
    .filter(({ wave }) => wave === chooser.wave + 1);
  const stranded = [...new Set(next)].filter((place) => !isSpared(place));
  const unrelated: StepPosition[] = [];
  for (const place of stranded) {
    const needy = targets.values().find((target) => level.isAncestor(place, target));
    if (needy) yield finding('branch-skips-needed', { target: needy.step.number, other: place.step.number });
    else unrelated.push(place);
  }
  if (unrelated.length > 0) yield finding('branch-skips-unrelated', { steps: listed(unrelated) });
}

export function* checkSiblingChoices(
  siblings: readonly StepPosition[],
  level: CheckedLevel,
): Generator<PlacedFinding> {
  const [first, ...others] = siblings.filter(({ needs }) => needs.choices);
  if (!first) return;
  for (const place of others) yield [finding('choices-share-wave', { other: first.step.number }), place];
  if (others.length === 0) for (const found of checkStranded(first, level)) yield [found, first];
}
