import { nestedChains, type Chain, type Step } from '../../chain/chain.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { needsOf } from '../registry.ts';
import { addressKey, addressText, type Address, type CheckedLevel, type PlacedFinding } from './level.ts';
import { horizonOf, type Outline, type StepPosition } from './outline.ts';

function keysWritten(step: Step, chain: Chain): Address[] {
  const { writes = [], nestedWrites = [], sharesMemory } = needsOf(step, chain);
  const own = writes.filter(({ action }) => action !== 'delete');
  if (!sharesMemory) return own;
  const nested = nestedChains(step).flatMap((inner) =>
    inner.steps.flatMap((each) => keysWritten(each, inner)),
  );
  return [...own, ...nestedWrites, ...nested];
}

export function writersOf(chain: Chain, { places }: Outline): CheckedLevel['writers'] {
  const writers = new Map<string, StepPosition[]>();
  for (const place of places) {
    for (const key of keysWritten(place.step, chain).map(addressKey)) {
      if (!writers.get(key)?.push(place)) writers.set(key, [place]);
    }
  }
  return writers;
}

/** Whether the key can be there when the step reads it. */
export function canSee(address: Address, place: StepPosition, level: CheckedLevel): boolean {
  const first = level.writers.get(addressKey(address))?.[0];
  return (first && first.wave < horizonOf(place)) || level.hasInMemory(address);
}

/** A shorter address that does exist, as when `$memory.order.total` is meant to lead into `default.order`. */
function storedPrefix({ namespace, key }: Address, level: CheckedLevel): Address | undefined {
  const parts = key.split('.', 16);
  const shorter = parts.map((_part, count) =>
    count === 0
      ? { namespace: 'default', key: namespace }
      : { namespace, key: parts.slice(0, count).join('.') },
  );
  return shorter.findLast((address) => level.writers.has(addressKey(address)) || level.hasInMemory(address));
}

export function checkMemoryRead(
  address: Address,
  use: { source: string; key: string },
  place: StepPosition,
  level: CheckedLevel,
): Finding | undefined {
  if (level.hasInMemory(address)) return undefined;
  const writers = level.writers.get(addressKey(address)) ?? [];
  const [first] = writers;
  if (!first) {
    const stored = storedPrefix(address, level);
    if (stored) return finding('memory-path', { ...use, stored: addressText(stored) });
    return address.namespace === 'input'
      ? finding('file-not-attached', { name: address.key })
      : finding('memory-unwritten', use);
  }
  const other = first.step.number;
  if (first.wave >= horizonOf(place)) return finding('memory-written-later', { ...use, other });
  const isUnseen = level.eager && !writers.some((writer) => level.isAncestor(writer, place));
  return isUnseen ? finding('eager-unseen', { source: use.source, other }) : undefined;
}

/** Appends of siblings are all kept, and deletes agree. Any other two changes to one key compete. */
export function* checkSiblingWrites(siblings: readonly StepPosition[]): Generator<PlacedFinding> {
  const earlier = new Map<string, { place: StepPosition; action: string }>();
  for (const place of siblings) {
    for (const write of place.needs.writes ?? []) {
      const rival = earlier.get(addressKey(write));
      earlier.set(addressKey(write), { place, action: write.action });
      if (!rival || rival.place === place || (rival.action === write.action && write.action !== 'write'))
        continue;
      yield [
        finding('siblings-write-key', { other: rival.place.step.number, source: addressText(write) }),
        place,
      ];
    }
  }
}
