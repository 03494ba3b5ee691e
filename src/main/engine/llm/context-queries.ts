import type { Chain } from '../../chain/chain.ts';
import { boolean, fields, integer } from '../../chain/fields.ts';
import type { JsonObject } from '../../chain/json.ts';
import { strip, words } from '../python/text.ts';
import type { ContextQuery } from './fields.ts';

const substringOptions = fields({
  case_sensitive: boolean.catch(false),
  min_word_length: integer().catch(2),
  max_matches_per_query: integer().catch(3),
});

interface Search {
  text: string;
  strategy: 'substring' | 'vector';
  options: JsonObject | null | undefined;
}

/** A query follows the chain's `search_config` unless it names a strategy of its own. */
export function searchOf(query: ContextQuery, { search_config }: Chain): Search {
  if (typeof query !== 'string' && query.search_strategy)
    return { text: query.query, strategy: query.search_strategy, options: query.search_config };
  return {
    text: typeof query === 'string' ? query : query.query,
    strategy: search_config?.strategy ?? 'substring',
    options: search_config?.substring_config,
  };
}

/** The first lines of the texts that hold any word of the query. A `vector` search is run as a default `substring` one. */
export function findLines({ text, strategy, options }: Search, texts: readonly string[]): string[] {
  const settings = substringOptions.parse((strategy === 'substring' && options) || {});
  const fold = (line: string): string => (settings.case_sensitive ? line : line.toLowerCase());
  const wanted = words(text)
    .filter((word) => Array.from(word).length >= settings.min_word_length)
    .map(fold);
  return texts
    .values()
    .flatMap((whole) => whole.split('\n'))
    .filter((line) => {
      const folded = fold(line);
      return wanted.some((word) => folded.includes(word));
    })
    .take(Math.max(0, settings.max_matches_per_query))
    .map(strip)
    .toArray();
}
