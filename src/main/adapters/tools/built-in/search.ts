import { sleep } from '../../../engine/timing.ts';
import { RepriseError } from '../../../messages/errors/index.ts';
import { Unreachable, type Web, type WebResponse } from '../../web/index.ts';
import { searchProviders, type SearchResults, type SearchProviderName } from './search-providers.ts';

export interface SearchAccount {
  provider: SearchProviderName;
  key: string;
}

const retrySeconds = 1;

async function withOneRetry(send: () => Promise<WebResponse>, signal: AbortSignal): Promise<WebResponse> {
  try {
    const response = await send();
    if (response.status !== 429 && response.status < 500) return response;
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
  }
  await sleep(retrySeconds, signal);
  return send();
}

function present({ answer, hits }: SearchResults, query: string, count: number): string {
  const distinct = hits.filter(({ url }, index) => url && hits.findIndex((hit) => hit.url === url) === index);
  const blocks = distinct
    .slice(0, count)
    .map(({ title, url, snippet }, index) =>
      `[${index + 1}] ${title?.trim() ?? ''}\n${url}\n${snippet?.trim() ?? ''}`.trimEnd(),
    );
  if (answer?.trim()) blocks.unshift(`Answer: ${answer.trim()}`);
  return blocks.join('\n\n') || `No web results found for: ${query}`;
}

export async function searchWeb(
  query: string,
  { provider, key }: SearchAccount,
  { web, count, signal }: { web: Web; count: number; signal: AbortSignal },
): Promise<string> {
  const { request, reply } = searchProviders[provider];
  const send = (): Promise<WebResponse> =>
    web({ ...request({ query, count, key }), maxBytes: 8 * 1024 * 1024, signal });
  const { status, bytes } = await withOneRetry(send, signal);
  const code = status === 401 || status === 403 ? 'search-key-refused' : 'search-answered';
  // The body is left out, since it may repeat the key.
  if (status >= 400) throw new RepriseError(code, { provider, status });
  try {
    return present(reply.parse(JSON.parse(bytes.toString())), query, count);
  } catch {
    throw new RepriseError('search-answer-unreadable', { provider });
  }
}
