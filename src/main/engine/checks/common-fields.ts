// Loops, events, the cache and metrics, which a step of any type may have.
import type { Step } from '../../chain/chain.ts';
import type { JsonObject } from '../../chain/json.ts';
import { metadataPath, parseReference } from '../../chain/reference.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { metricName, metricTypes } from '../metrics.ts';
import { checkPattern } from '../python/findings.ts';
import { isCalled } from '../reading/files.ts';
import { traitsOf } from '../registry.ts';
import type { RunInputs } from '../run-inputs.ts';
import type { CheckedLevel, PlacedFinding } from './level.ts';
import type { StepPosition } from './outline.ts';
import { toolStanding } from './tools.ts';

function isAlwaysText(source: string, { outline, input }: CheckedLevel): boolean {
  const reference = parseReference(source);
  if (reference.kind === 'input') return reference.path.length === 0 && typeof input === 'string';
  const [root, number, field, ...rest] = metadataPath(reference) ?? [];
  if (root !== 'step_results') return ['literal', 'history', 'history-entry'].includes(reference.kind);
  const read = outline.byNumber.get(Number(number))?.step;
  const fallsBackToText = !source.endsWith('.result_data') && read && traitsOf(read)?.textOnly;
  return rest.length === 0 && (field === 'result' || (field === 'result_data' && Boolean(fallsBackToText)));
}

function* checkLoop({ step, loop, needs }: StepPosition, level: CheckedLevel): Generator<Finding> {
  const { loop_back_to: head, loop_config, cache } = step;
  const source = loop_config.condition_key;
  if (head !== null && head > step.number) yield finding('loop-empty', { head });
  else if (head !== null && isAlwaysText(source, level)) yield finding('loop-condition-text', { source });
  if (!loop || !cache) return;
  if (!cache.key) yield finding('cache-without-key');
  if (needs.writes?.length) yield finding('cache-skips-write');
}

/** The key that keeps a metric from giving a real score. */
function faultyKey(metric: JsonObject, place: StepPosition, level: CheckedLevel): string | undefined {
  const type = metricTypes.get(metric.type);
  if (!type?.field) return type ? undefined : 'type';
  const value = metric[type.field];
  if (typeof value !== 'string' || !value) return type.field;
  if (metric.type === 'regex_match' && checkPattern(value).length > 0) return type.field;
  return metric.type === 'tool' && !['known', 'possible'].includes(toolStanding(value, place, level))
    ? type.field
    : undefined;
}

export function* checkCommonFields(place: StepPosition, level: CheckedLevel): Generator<Finding> {
  yield* checkLoop(place, level);
  for (const name of new Set(place.step.triggered_by)) {
    if (!level.events.has(name) && !level.awaited.has(name))
      yield finding(level.toolWave < Infinity ? 'event-not-given' : 'event-never-emitted', { name });
  }
  for (const metric of place.step.metrics) {
    const key = faultyKey(metric, place, level);
    if (key) yield finding('metric-unusable', { name: metricName(metric), key });
  }
}

export function checkVisibleFiles({ visible_files: names }: Step, { files }: RunInputs): Finding[] {
  const unknown = names?.filter((name) => !files.some((file) => isCalled(file, name))) ?? [];
  return unknown.map((name) => finding('visible-file-unknown', { name }));
}

export function* checkSiblingLoops(siblings: readonly StepPosition[]): Generator<PlacedFinding> {
  const [first, ...others] = siblings.filter(({ step, loop }) => loop && step.loop_back_to !== null);
  if (first)
    for (const place of others) yield [finding('loops-share-wave', { other: first.step.number }), place];
}
