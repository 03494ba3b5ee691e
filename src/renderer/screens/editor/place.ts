// Which chain and step the editor shows. Like every place, it is in the address.
import { valueAt, type Path } from '../../../main/chain/editing/paths.ts';
import { stepsOf } from '../../../main/chain/editing/steps.ts';
import { isJsonObject, type JsonObject } from '../../../main/chain/json.ts';
import { chainsInside } from '../../../main/chain/nesting.ts';
import { currentRoute, setQuery } from '../../lib/route.ts';

export interface EditorSelection {
  /** The way to the chain: empty for the top one. */
  scope: Path;
  /** Undefined for the chain's own settings. */
  step?: number;
}

export function placeIn(query: URLSearchParams): EditorSelection {
  const scope = query.getAll('in').map((part) => (part.startsWith('.') ? part.slice(1) : Number(part)));
  return { scope, step: query.has('step') ? Number(query.get('step')) : undefined };
}

export const currentPlace = (): EditorSelection => placeIn(currentRoute().query);

export function goTo({ scope, step }: EditorSelection): void {
  setQuery({ in: scope.map((part) => (typeof part === 'string' ? `.${part}` : String(part))), step });
}

/** The places on the way to a path: the top chain's, then one for each nested chain that it enters. */
export function placesAlong(document: JsonObject, path: Path, scope: Path = []): EditorSelection[] {
  const [key, position] = path.slice(scope.length);
  const step =
    key === 'steps' ? stepsOf(valueAt(document, scope)).find((one) => one.position === position) : undefined;
  const here = { scope, step: step?.number };
  const inner = chainsInside(step?.written ?? {})
    .map((part) => [...path.slice(0, scope.length + 2), ...part.path])
    .find((way) => way.every((part, index) => part === path[index]) && isJsonObject(valueAt(document, way)));
  return inner ? [here, ...placesAlong(document, path, inner)] : [here];
}

/** The path of the step that holds a nested chain, and the chain's name if it has one. */
export function holderOf(scope: Path): { path: Path; name?: Path[number] } {
  const end = scope.findLastIndex((part) => typeof part === 'number') + 1;
  return { path: scope.slice(0, end), name: scope[end + 1] };
}
