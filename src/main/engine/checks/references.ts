import { objectOrEmpty } from '../../chain/care.ts';
import { strictFormat } from '../../chain/chain.ts';
import { shapeAt, type DataShape } from '../../chain/data-shape.ts';
import { dataRead, metadataPath, parseReference, type Reference } from '../../chain/reference.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { inputAt } from '../references.ts';
import { referencesOf, traitsOf } from '../registry.ts';
import { addressText, type CheckedLevel } from './level.ts';
import { checkMemoryRead } from './memory.ts';
import { horizonOf, lastDependency, lastSibling, type Outline, type StepPosition } from './outline.ts';

type Use = { source: string; key: string };

const metadataKeys = [
  'chain_steps',
  'chain_metadata',
  'replan_policy_enabled',
  'step_results',
  'loop_iteration_history',
];
const stepFields = ['step_number', 'title', 'step_type', 'result', 'result_data'];

const followsAddedSteps = ({ wave }: StepPosition, { firstAddingWave }: Outline): boolean =>
  firstAddingWave < wave;

/** The step whose entry `$history[index]` is, where that can be told. */
function entryWriter(
  index: number,
  place: StepPosition,
  { outline, eager }: CheckedLevel,
): StepPosition | undefined {
  if (place.delayed || followsAddedSteps(place, outline)) return undefined;
  if (index === -1) {
    const dependency = lastDependency(place);
    return dependency && !eager ? lastSibling(dependency) : dependency;
  }
  if (eager || outline.hasChoices || outline.hasLoops) return undefined;
  const count = outline.countBefore[place.wave] ?? 0;
  return index < count ? outline.byEntry[index < 0 ? count + index : index] : undefined;
}

export function stepBehind(source: string, place: StepPosition, level: CheckedLevel): number | undefined {
  const reference = parseReference(source);
  if (reference.kind === 'history-entry') return entryWriter(reference.index, place, level)?.step.number;
  const [root, number] = metadataPath(reference) ?? [];
  return root === 'step_results' ? level.outline.byNumber.get(Number(number))?.step.number : undefined;
}

export function shapeBehind(source: string, { outline }: CheckedLevel): DataShape {
  const read = dataRead(source);
  const step = read && outline.byNumber.get(read.step)?.step;
  const key = step && traitsOf(step)?.dataSchemaIn;
  return key ? shapeAt(objectOrEmpty(step.json.step_config)[key] ?? {}, read.path) : {};
}

function checkHistoryEntry(
  index: number,
  use: Use,
  place: StepPosition,
  level: CheckedLevel,
): Finding | undefined {
  const read = use.source.slice(0, use.source.indexOf(']') + 1);
  if (read !== use.source) return finding('history-suffix-ignored', { ...use, read });
  if (horizonOf(place) === 0) return finding('history-empty', use);

  const count = level.outline.countBefore[place.wave] ?? 0;
  const isKnown = !place.delayed && !level.outline.hasLoops && !followsAddedSteps(place, level.outline);
  if (isKnown && (index >= count || index < -count))
    return finding('history-out-of-range', { ...use, count });

  const writer = index === -1 ? entryWriter(index, place, level) : undefined;
  const dependency = lastDependency(place);
  if (!writer || !dependency || writer === dependency) return undefined;
  return finding('history-not-dependency', {
    ...use,
    other: writer.step.number,
    dependency: dependency.step.number,
  });
}

function checkStepResult(
  [number, field, ...rest]: string[],
  use: Use,
  place: StepPosition,
  level: CheckedLevel,
): Finding | undefined {
  if (number === undefined) return undefined;
  const [highest, highestAdded] = level.addedNumbers;
  if (Number(number) > highest && Number(number) <= highestAdded) return undefined;
  const read = level.outline.byNumber.get(Number(number));
  const other = read?.step.number;
  if (!read || other === undefined || String(other) !== number) return finding('reference-step-missing', use);
  if (read.wave >= horizonOf(place)) return finding('reference-step-later', { ...use, other });
  if (field === 'tool_name' && read.needs.tools && level.chain.format_version >= strictFormat)
    return undefined;
  if (field !== undefined && !stepFields.includes(field))
    return finding('reference-step-field', { ...use, field, other });

  // `step_N` falls back to the text, where `result_data` would be null.
  const wantsData = rest.length > 0 || use.source.endsWith('.result_data');
  if (field === 'result_data' ? traitsOf(read.step)?.textOnly && wantsData : rest.length > 0)
    return finding('reference-into-text', { ...use, other });
  const { lacks } = shapeBehind(use.source, level);
  if (lacks) {
    const fields = lacks.fields.join(', ') || '—';
    return finding('reference-field-unknown', { ...use, other, field: lacks.field, fields });
  }
  return level.eager && !level.isAncestor(read, place)
    ? finding('eager-unseen', { source: use.source, other })
    : undefined;
}

function checkUnknown(use: Use, wordIsText: boolean): Finding | undefined {
  const field = /^\$inputs?\.(.+)/s.exec(use.source)?.[1];
  if (field) return finding('reference-to-inputs', { ...use, better: `$outer_context.${field}` });
  if (use.source.startsWith('$')) return finding('reference-unknown', use);
  return wordIsText || !use.source ? undefined : finding('reference-bare-word', use);
}

function checkInputPath(path: string[], use: Use, { input, named }: CheckedLevel): Finding | undefined {
  if (input === undefined || inputAt(path, input, named.values) !== undefined) return undefined;
  const declared = named.declared.find(({ name }) => name === path[0]);
  // A required input that is missing has a finding of its own.
  if (declared && inputAt([declared.name], '', named.values) === undefined)
    return declared.required ? undefined : finding('named-input-unset', { ...use, name: declared.title });
  return typeof input === 'object' || named.values
    ? finding('input-lacks-path', { ...use, path: path.join('.') })
    : finding('input-not-json', use);
}

function checkReference(
  reference: Reference,
  use: Use,
  wordIsText: boolean,
  place: StepPosition,
  level: CheckedLevel,
): Finding | undefined {
  switch (reference.kind) {
    case 'literal':
      return undefined;
    case 'history-entry':
      return checkHistoryEntry(reference.index, use, place, level);
    case 'history':
      return use.source === '$history'
        ? undefined
        : finding('history-suffix-ignored', { ...use, read: '$history' });
    case 'memory':
      return checkMemoryRead(reference, use, place, level);
    case 'long-term-memory':
      return finding('reference-long-term', use);
    case 'event': {
      const canCome =
        level.toolWave < Infinity || level.events.has(reference.name) || level.awaited.has(reference.name);
      // A step that waits for the event has a finding of its own.
      return canCome || place.step.triggered_by.includes(reference.name)
        ? undefined
        : finding('event-never-read', use);
    }
    case 'input':
      return checkInputPath(reference.path, use, level);
    case 'metadata':
    case 'word': {
      const [root, ...rest] = metadataPath(reference) ?? [];
      if (root === 'step_results') return checkStepResult(rest, use, place, level);
      return root === undefined || metadataKeys.includes(root) ? undefined : checkUnknown(use, wordIsText);
    }
  }
}

export function checkReferences(place: StepPosition, level: CheckedLevel): Finding[] {
  const referenced = referencesOf(place.step, level.chain).map(
    ({ key, source, wordIsText = false, readLater }) => {
      const use = { source, key: key.replace(/^step_config\./, '') };
      // A loop's condition is read after its step's wave, when the last entry may well be the step's own.
      if (key === 'loop_config.condition_key' && (!place.loop || /^\$history\[-?\d+\]$/.test(source)))
        return undefined;
      const seenFrom = readLater ? { ...place, wave: place.wave + 1, delayed: true } : place;
      return checkReference(parseReference(source), use, wordIsText, seenFrom, level);
    },
  );
  const named = (place.needs.reads ?? [])
    .filter(({ optional }) => !optional)
    .map((address) =>
      checkMemoryRead(address, { source: addressText(address), key: 'memory_key' }, place, level),
    );
  return [...referenced, ...named].filter((found) => found !== undefined);
}
