// Which chain and step the editor shows. Like every place, it is in the address.
import { valueAt, type Path } from '../../../main/chain/editing/paths.ts';
import { stepsOf } from '../../../main/chain/editing/steps.ts';
import { isJsonObject, type JsonObject } from '../../../main/chain/json.ts';
import { currentRoute, setQuery } from '../../lib/route.ts';

export interface Place {
  /** The way to the chain: empty for the top one. */
  scope: Path;
  /** Undefined for the chain's own settings. */
  step?: number;
}

export function placeIn(query: URLSearchParams): Place {
  const scope = query.getAll('in').map((part) => (part.startsWith('.') ? part.slice(1) : Number(part)));
  return { scope, step: query.has('step') ? Number(query.get('step')) : undefined };
}

export const currentPlace = (): Place => placeIn(currentRoute().query);

export function goTo({ scope, step }: Place): void {
  setQuery({ in: scope.map((part) => (typeof part === 'string' ? `.${part}` : String(part))), step });
}

/** The places on the way to a path: the top chain's, then one for each nested chain that it enters. */
export function placesAlong(document: JsonObject, path: Path, scope: Path = []): Place[] {
  const [key, position, holder, name] = path.slice(scope.length);
  const step =
    key === 'steps' ? stepsOf(valueAt(document, scope)).find((one) => one.position === position) : undefined;
  const here = { scope, step: step?.number };
  const isNested = step && (holder === 'sub_chain' || (holder === 'agents' && name !== undefined));
  const inner = path.slice(0, scope.length + (holder === 'agents' ? 4 : 3));
  return isNested && isJsonObject(valueAt(document, inner))
    ? [here, ...placesAlong(document, path, inner)]
    : [here];
}
