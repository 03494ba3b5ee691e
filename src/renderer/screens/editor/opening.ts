// The address names the chain and the unsaved work. A change of either opens the editor anew, unless the editor made
// it: a first keystroke or a first save must not take away the focus or the undo history.
import { currentRoute, navigate, paths } from '../../lib/route.ts';

let opening = { key: 0, address: '' };

const addressOf = (chainId: string | undefined, workId: string | null): string => `${chainId}/${workId}`;

export function openingAt(chainId: string | undefined, workId: string | null): number {
  const address = addressOf(chainId, workId);
  if (address !== opening.address) opening = { key: opening.key + 1, address };
  return opening.key;
}

/** Does nothing if the user has left the editor that was opened as `key`. */
export function readdress(key: number, chainId: string | undefined, work: string | null): void {
  const { screen, query } = currentRoute();
  if (screen !== 'editor' || key !== opening.key) return;
  opening = { key, address: addressOf(chainId, work) };
  const place = { in: query.getAll('in'), step: query.get('step'), view: query.get('view') };
  navigate(paths.editor(chainId, { ...place, work }), { replace: true });
}
