// What can only be said of a chain as a whole, or of the steps of one wave together.
import { allSteps, newestKnownFormat, type Chain } from '../../chain/chain.ts';
import { parseReference } from '../../chain/reference.ts';
import { finding } from '../../messages/findings/index.ts';
import { whyWaves } from '../eager.ts';
import { isTruthy } from '../python/text.ts';
import { needsOf, referencesOf, roleOf, traitsOf } from '../registry.ts';
import { taskText, type RunInputs } from '../run-inputs.ts';
import { checkSiblingChoices } from './branches.ts';
import { checkSiblingLoops } from './common-fields.ts';
import { checkEndings } from './endings.ts';
import type { CheckedLevel, PlacedFinding } from './level.ts';
import { checkSiblingWrites } from './memory.ts';
import { listed, type StepPosition } from './outline.ts';
import { checkReplan } from './replan.ts';
import { checkChainKeys } from './unread-keys.ts';

function* checkDocument({ chain, outline }: CheckedLevel): Generator<PlacedFinding> {
  const format = chain.format_version;
  if (format > newestKnownFormat) yield [finding('format-newer', { format, known: newestKnownFormat })];
  if (isTruthy(chain.document.memory_schema ?? null)) yield [finding('memory-schema-unenforced')];
  for (const found of checkChainKeys(chain)) yield [found];
  const loose = outline.places.filter(({ step }) => step.looseSpellings.length > 0);
  const spellings = [...new Set(loose.flatMap(({ step }) => step.looseSpellings))].join(', ');
  if (spellings) yield [finding('loose-spelling', { spellings }), loose[0]];
}

function* checkLastWave(
  siblings: readonly StepPosition[],
  answering: ReadonlySet<StepPosition>,
): Generator<PlacedFinding> {
  const answer = siblings.find((place) => answering.has(place));
  const working = siblings.filter(({ step }) => roleOf(step) !== 'bookkeeping');
  if (answer && working.length > 1 && !traitsOf(answer.step)?.ends)
    yield [finding('several-last-steps', { steps: listed(working), answer: answer.step.number }), answer];
}

export function* checkWholeChain(
  level: CheckedLevel,
  answering: ReadonlySet<StepPosition>,
): Generator<PlacedFinding> {
  yield* checkDocument(level);
  for (const siblings of new Set(level.outline.places.map((place) => place.siblings))) {
    yield* checkSiblingChoices(siblings, level);
    if (siblings.length === 1) continue;
    yield* checkSiblingWrites(siblings);
    yield* checkSiblingLoops(siblings);
    yield* checkLastWave(siblings, answering);
  }
  yield* checkEndings(level);
  yield* checkReplan(level);
}

function usesTask(chain: Chain): boolean {
  return allSteps(chain, { withTools: false }).some(
    ([step, owner]) =>
      needsOf(step, owner).requests?.some((request) => request.showsTask) ||
      referencesOf(step, owner).some(({ source }) => parseReference(source).kind === 'input'),
  );
}

/** For the top chain alone. */
export function* checkRunOptions(
  { chain, outline, named }: CheckedLevel,
  inputs: RunInputs,
  hasFiles: boolean,
): Generator<PlacedFinding> {
  if (!taskText(inputs).trim() && !hasFiles && named.declared.length === 0 && usesTask(chain))
    yield [finding('task-empty')];
  const waves = inputs.eager ? whyWaves(chain) : undefined;
  if (waves)
    yield [finding('eager-runs-in-waves', { cause: waves.cause }), outline.byNumber.get(waves.step ?? NaN)];
}
