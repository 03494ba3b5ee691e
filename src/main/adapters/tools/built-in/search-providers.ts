import { z } from 'zod';
import type { WebRequest } from '../../web/index.ts';

export interface SearchResults {
  answer?: string | null;
  hits: { title?: string | null; url?: string | null; snippet?: string | null }[];
}

export interface SearchProvider {
  /** The variable that may hold its key. One that has none is the user's own server, at `address`. */
  keyVariable: string | null;
  request(search: {
    query: string;
    count: number;
    key: string;
    address?: string;
  }): Omit<WebRequest, 'signal' | 'maxBytes'>;
  reply: z.ZodType<SearchResults>;
}

const text = z.string().nullish();

const post = (
  address: string,
  headers: Record<string, string>,
  body: object,
): ReturnType<SearchProvider['request']> => ({
  url: new URL(address),
  method: 'POST',
  headers: { ...headers, 'content-type': 'application/json' },
  body: JSON.stringify(body),
});

const hitList = (url: string, snippet: string): z.ZodType<SearchResults['hits']> =>
  z
    .array(z.object({ title: text, [url]: text, [snippet]: text }))
    .default([])
    .transform((hits) => hits.map((hit) => ({ title: hit.title, url: hit[url], snippet: hit[snippet] })));

export const searchProviders = {
  tavily: {
    keyVariable: 'TAVILY_API_KEY',
    request: ({ query, count, key }) =>
      post(
        'https://api.tavily.com/search',
        { authorization: `Bearer ${key}` },
        { query, max_results: count, include_answer: true },
      ),
    reply: z
      .object({ answer: text, results: hitList('url', 'content') })
      .transform(({ answer, results }) => ({ answer, hits: results })),
  },
  serper: {
    keyVariable: 'SERPER_API_KEY',
    request: ({ query, count, key }) =>
      post('https://google.serper.dev/search', { 'x-api-key': key }, { q: query, num: count }),
    reply: z
      .object({
        answerBox: z.object({ answer: text, snippet: text }).nullish(),
        organic: hitList('link', 'snippet'),
      })
      .transform(({ answerBox, organic }) => ({
        answer: answerBox?.answer ?? answerBox?.snippet,
        hits: organic,
      })),
  },
  exa: {
    keyVariable: 'EXA_API_KEY',
    request: ({ query, count, key }) =>
      post(
        'https://api.exa.ai/search',
        { 'x-api-key': key },
        { query, numResults: count, contents: { text: { maxCharacters: 500 } } },
      ),
    reply: z.object({ results: hitList('url', 'text') }).transform(({ results }) => ({ hits: results })),
  },
  brave: {
    keyVariable: 'BRAVE_API_KEY',
    request: ({ query, count, key }) => ({
      url: new URL(
        `https://api.search.brave.com/res/v1/web/search?count=${count}&text_decorations=false&q=${encodeURIComponent(query)}`,
      ),
      headers: { accept: 'application/json', 'x-subscription-token': key },
    }),
    reply: z
      .object({ web: z.object({ results: hitList('url', 'description') }).nullish() })
      .transform(({ web }) => ({ hits: web?.results ?? [] })),
  },
  searxng: {
    keyVariable: null,
    request: ({ query, address = '' }) => ({
      url: new URL(`${address.replace(/\/search$/, '')}/search?format=json&q=${encodeURIComponent(query)}`),
      headers: { accept: 'application/json' },
    }),
    reply: z
      .object({
        // Older servers give each answer as bare text.
        answers: z
          .array(z.union([z.string(), z.object({ answer: text }).transform(({ answer }) => answer)]))
          .default([]),
        results: hitList('url', 'content'),
      })
      .transform(({ answers, results }) => ({ answer: answers.find(Boolean), hits: results })),
  },
} satisfies Record<string, SearchProvider>;

export type SearchProviderName = keyof typeof searchProviders;
