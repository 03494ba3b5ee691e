// The place in the app is wholly in the address, so that back, forward and reload keep it.
import { useMemo, useSyncExternalStore } from 'react';

export type RouteQuery = Record<string, string | number | readonly string[] | null | undefined>;

export interface ScreenRoute {
  screen: string;
  /** The parts of the path after the screen's name. */
  ids: string[];
  query: URLSearchParams;
}

function address(parts: (string | undefined)[], changes: RouteQuery = {}, base?: URLSearchParams): string {
  const query = new URLSearchParams(base);
  for (const [name, value] of Object.entries(changes)) {
    query.delete(name);
    for (const item of [value ?? []].flat()) if (item !== '') query.append(name, String(item));
  }
  const path = parts.flatMap((part) => (part === undefined ? [] : encodeURIComponent(part))).join('/');
  return query.size > 0 ? `#/${path}?${query.toString()}` : `#/${path}`;
}

/** The address of every screen, for `navigate` and for links. */
export const paths = {
  library: (query?: RouteQuery) => address(['library'], query),
  chain: (chainId: string, query?: RouteQuery) => address(['library'], { chain: chainId, ...query }),
  preflight: (chainId: string, query?: RouteQuery) => address(['preflight', chainId], query),
  run: (runId: string, query?: RouteQuery) => address(['run', runId], query),
  runs: (query?: RouteQuery) => address(['runs'], query),
  compare: (leftId: string, rightId: string) => address(['compare', leftId, rightId]),
  batches: (batchId?: string, query?: RouteQuery) => address(['batches', batchId], query),
  editor: (chainId?: string, query?: RouteQuery) => address(['editor', chainId], query),
  draft: () => address(['draft']),
  settings: (section?: string) => address(['settings'], { section }),
  bin: () => address(['bin']),
  welcome: () => address(['welcome']),
};

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function parseRoute(hash: string): ScreenRoute {
  const [, path = '', query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const [screen, ...ids] = path.split('/').map(decode);
  return { screen: screen || 'library', ids, query: new URLSearchParams(query) };
}

export const currentRoute = (): ScreenRoute => parseRoute(location.hash);

export function navigate(to: string, { replace = false } = {}): void {
  if (to === location.hash) return;
  history[replace ? 'replaceState' : 'pushState'](null, '', to);
  // Told at once, so that a field whose text is in the address keeps its caret.
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** The current address with some of its query changed. Null, an empty text and an empty list remove a name. */
export function withQuery(changes: RouteQuery): string {
  const { screen, ids, query } = currentRoute();
  return address([screen, ...ids], changes, query);
}

/** Changes the query without adding to the history. */
export function setQuery(changes: RouteQuery): void {
  navigate(withQuery(changes), { replace: true });
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function useRoute(): ScreenRoute {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => parseRoute(hash), [hash]);
}

/** One of a closed set of values in the query. The first is the default. */
export function useQueryChoice<const Choice extends string>(
  name: string,
  choices: readonly [Choice, ...Choice[]],
): [Choice, (choice: Choice) => void] {
  const written = useRoute().query.get(name);
  const [standard] = choices;
  return [
    choices.find((choice) => choice === written) ?? standard,
    (choice) => setQuery({ [name]: choice === standard ? null : choice }),
  ];
}
