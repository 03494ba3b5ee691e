import { firstCharacters } from '../../../engine/python/text.ts';
import { sleep } from '../../../engine/timing.ts';
import { RepriseError } from '../../../messages/errors/index.ts';
import { message } from '../../../messages/index.ts';
import type { Message } from '../../../messages/wording.ts';
import { Unreachable, type Web, type WebResponse } from '../../web/index.ts';
import { withoutSecrets } from '../../web/secrets.ts';
import { searchProviders, type SearchResults, type SearchProviderName } from './search-providers.ts';

export interface SearchAccount {
  provider: SearchProviderName;
  /** Empty for the user's own server, which has an address instead. */
  key: string;
  address?: string;
}

const retrySeconds = 1;
const quotedLength = 300;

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

function refusalOf(
  { status, bytes, contentType }: WebResponse,
  { provider, key, address }: SearchAccount,
): Message {
  if (address && status === 403) return message('search-json-refused');
  // This body is left out, since it may repeat a part of the key, which no mask would find.
  if (key && (status === 401 || status === 403)) return message('search-key-refused', { provider, status });
  const cause = message('search-answered', { provider, status });
  const body = withoutSecrets(bytes.toString(), [key]).replace(/\s+/g, ' ').trim();
  return body && !contentType.includes('html')
    ? message('search-said', { cause, words: firstCharacters(body, quotedLength) })
    : cause;
}

export async function searchWeb(
  query: string,
  account: SearchAccount,
  { web, count, signal }: { web: Web; count: number; signal: AbortSignal },
): Promise<string> {
  const { provider } = account;
  const { request, reply } = searchProviders[provider];
  const send = (): Promise<WebResponse> =>
    web({ ...request({ query, count, ...account }), maxBytes: 8 * 1024 * 1024, signal });
  const response = await withOneRetry(send, signal);
  if (response.status >= 400) throw new RepriseError(refusalOf(response, account));
  try {
    return present(reply.parse(JSON.parse(response.bytes.toString())), query, count);
  } catch {
    throw new RepriseError('search-answer-unreadable', { provider });
  }
}
