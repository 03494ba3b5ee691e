import type { Inputs } from '../../api/client.ts';
import { foldText } from '../../../main/text/fold.ts';
import { paths, useRoute } from '../../lib/route.ts';

export const orders = ['recent', 'name', 'added', 'runs'] as const;

/** Which chains the library shows. It lives in the address. */
export interface LibraryFilter {
  search: string;
  tags: string[];
  excluded: string[];
  match: 'all' | 'any';
  favourites: boolean;
  sort: (typeof orders)[number];
}

/** On any other screen, the filter that shows everything. */
export function useFilter(): LibraryFilter {
  const route = useRoute();
  const query = route.screen === 'library' ? route.query : new URLSearchParams();
  return {
    search: query.get('q') ?? '',
    tags: query.getAll('tag'),
    excluded: query.getAll('not'),
    match: query.get('match') === 'any' ? 'any' : 'all',
    favourites: query.has('favourites'),
    sort: orders.find((order) => order === query.get('sort')) ?? 'recent',
  };
}

export function filterPath({ search, tags, excluded, match, favourites, sort }: LibraryFilter): string {
  return paths.library({
    q: search,
    tag: tags,
    not: excluded,
    match: match === 'any' && tags.length > 0 ? match : null,
    favourites: favourites ? 1 : null,
    sort: sort === 'recent' ? null : sort,
  });
}

export function filterInput({
  search,
  tags,
  excluded,
  match,
  favourites,
}: LibraryFilter): Inputs['chains']['tags']['list'] {
  return { search, favourites, tags: { [match]: tags, not: excluded } };
}

export const hasTag = (tags: readonly string[], tag: string): boolean =>
  tags.some((other) => foldText(other) === foldText(tag));

/** The filter with a tag asked for, left out, or neither. */
export function withTag(filter: LibraryFilter, tag: string, role: 'tags' | 'excluded' | null): LibraryFilter {
  const listFor = (list: 'tags' | 'excluded'): string[] => [
    ...filter[list].filter((other) => foldText(other) !== foldText(tag)),
    ...(role === list ? [tag] : []),
  ];
  return { ...filter, tags: listFor('tags'), excluded: listFor('excluded') };
}
