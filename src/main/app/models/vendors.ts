// What some vendors need besides an address and a bearer key.
import { createTokenSource } from '../../adapters/model/gigachat-tokens.ts';
import type { Connection, TokenSource } from '../../adapters/model/http.ts';
import { dialectAt, gigaChatScopes } from '../../text/dialects.ts';
import type { App } from '../app.ts';
import { normalBaseUrl } from './endpoints.ts';

const gigaChatIssuer = 'https://ngw.devices.sberbank.ru:9443/api/v2/oauth';

/** A key has no dots, and a ready token has. */
const isToken = (key: string): boolean => key.includes('.');

/** A key that was given for another address is not taken to Sber's. */
function gigaChatTokens(
  app: App,
  { baseUrl, key, caFile, env }: Connection,
  scope: string,
): TokenSource | undefined {
  const address = env.GIGACHAT_AUTH_URL?.trim() || (dialectAt(baseUrl) === 'gigachat' && gigaChatIssuer);
  if (!address || !key || isToken(key)) return undefined;
  const id = JSON.stringify([address, key, caFile, scope]);
  const tokens =
    app.recent.tokens.get(id) ??
    createTokenSource({ baseUrl: normalBaseUrl(address), key, caFile, env }, scope);
  app.recent.tokens.set(id, tokens);
  return tokens;
}

/** The user's own headers outrank the vendor's. */
export function withVendorNeeds(
  app: App,
  connection: Connection,
  scope: string = gigaChatScopes[0],
): Connection {
  const { dialect, key, folder, headers } = connection;
  switch (dialect) {
    case 'gigachat':
      return { ...connection, tokens: gigaChatTokens(app, connection, scope) };
    case 'azure':
      return key && !isToken(key) ? { ...connection, headers: { 'api-key': key, ...headers } } : connection;
    case 'yandex':
      // Unless told not to, Yandex keeps the text of requests.
      return {
        ...connection,
        headers: {
          'x-data-logging-enabled': 'false',
          ...(folder && { 'openai-project': folder }),
          ...headers,
        },
      };
    case 'anthropic':
    case undefined:
      return connection;
  }
}
