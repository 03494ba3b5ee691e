// Which values of a run anything reads.
import { allSteps, type Chain } from '../../chain/chain.ts';
import { metadataPath, parseReference, type Reference } from '../../chain/reference.ts';
import { needsOf, referencesOf } from '../registry.ts';
import { addressKey } from './level.ts';

/** Beyond this depth two paths are taken to be the same. */
const maxParts = 8;

/** A name for the value, after the names of all that holds it. */
function lineage(reference: Reference): string[] {
  if (reference.kind === 'memory') return [addressKey(reference)];
  const path = metadataPath(reference)?.slice(0, maxParts);
  return path ? ['$', ...path.map((_part, index) => ['$', ...path.slice(0, index + 1)].join('.'))] : [];
}

function* referencesReaching(chain: Chain): Generator<Reference> {
  for (const [step, owner] of allSteps(chain, { withTools: false })) {
    for (const { namespace, key } of needsOf(step, owner).reads ?? [])
      yield { kind: 'memory', namespace, key };
    for (const { source } of referencesOf(step, owner)) {
      const reference = parseReference(source);
      // A nested chain starts with a copy of the memory, and with nothing else of this one.
      if (owner === chain || reference.kind === 'memory') yield reference;
    }
  }
}

export function readersOf(chain: Chain): (source: string) => boolean {
  let index: { whole: Set<string | undefined>; inPart: Set<string | undefined> } | undefined;
  return (source) => {
    if (!index) {
      const lineages = Array.from(referencesReaching(chain), lineage);
      index = { whole: new Set(lineages.map((names) => names.at(-1))), inPart: new Set(lineages.flat()) };
    }
    const { whole, inPart } = index;
    const names = lineage(parseReference(source));
    return inPart.has(names.at(-1)) || names.some((name) => whole.has(name));
  };
}
