import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { api, client } from '../../api/client.ts';
import { currentRoute, setQuery, useRoute } from '../../lib/route.ts';
import { hasTag } from './filter.ts';

/** The names under which the library's and the runs' filters keep tags in the address. */
const tagLists = ['tag', 'not', 'runTag'];

const tagsIn = (query: URLSearchParams): string[] => tagLists.flatMap((list) => query.getAll(list));

async function dropDeadTags(suspects: string[]): Promise<void> {
  // The window's own list may not yet have a tag that has just been made.
  const living = (await client.chains.tags.list({})).map(({ tag }) => tag);
  const stays = (tag: string): boolean => hasTag(living, tag) || !suspects.includes(tag);
  const { query } = currentRoute();
  if (tagsIn(query).every(stays)) return;
  setQuery(Object.fromEntries(tagLists.map((list) => [list, query.getAll(list).filter(stays)])));
}

/** Takes out of the filter a tag that no chain has any more, however it went: the sidebar could no longer switch it off. */
export function useLivingTags(): void {
  const { query } = useRoute();
  const { data: tags } = useQuery(api.chains.tags.list.queryOptions({ input: {} }));
  useEffect(() => {
    const known = tags?.map(({ tag }) => tag);
    const suspects = tagsIn(query).filter((tag) => known && !hasTag(known, tag));
    // A lost connection is reported elsewhere.
    if (suspects.length > 0) dropDeadTags(suspects).catch(() => undefined);
  }, [query, tags]);
}
