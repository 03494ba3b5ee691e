import { isJsonObject, type JsonObject } from '../../chain/json.ts';
import type { DecisionPort, DecisionUse } from '../../engine/ports/decisions.ts';
import { ModelError } from '../../engine/ports/model.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { secondsToWait } from '../model/failure.ts';
import { authorityFor, networkFault, openDispatcher } from '../web/dispatcher.ts';
import { readUpTo, type WebOptions } from '../web/index.ts';
import { withoutSecrets } from '../web/secrets.ts';

const passingStatuses = [408, 429, 500, 502, 503, 504];
const maxResponseBytes = 16 * 1024 * 1024;

function parseResponse(text: string): JsonObject {
  try {
    const response: unknown = JSON.parse(text);
    if (isJsonObject(response)) return response;
  } catch {
    // The parser's message would quote the body.
  }
  throw new RepriseError('decision-no-answers');
}

/** `keyFor` throws unless the use is approved and its key is set. */
export function createDecisionPort(
  { env, caFile }: Pick<WebOptions, 'env' | 'caFile'>,
  keyFor: (use: DecisionUse) => Promise<string>,
): DecisionPort {
  return {
    async ask(use, body, signal) {
      const key = await keyFor(use);
      const url = new URL(`${use.baseUrl}/decisions`);
      const { host } = url;
      const { fetch, dispatcher } = await openDispatcher(url, env, { authority: authorityFor(url, caFile) });
      const unreachable = (error: unknown): never => {
        signal.throwIfAborted();
        const words = withoutSecrets(networkFault(error), [key]);
        throw new ModelError(message('host-unreachable', { host, words }), { transient: true });
      };
      try {
        const response = await fetch(url, {
          method: 'POST',
          headers: {
            'content-type': 'application/json',
            ...(use.provider === 'azure_openai' ? { 'api-key': key } : { authorization: `Bearer ${key}` }),
          },
          body: JSON.stringify(body),
          redirect: 'manual',
          signal,
          dispatcher,
        }).catch(unreachable);
        const { ok, status, headers } = response;
        if (ok) {
          const { bytes } = await readUpTo(response.body, maxResponseBytes).catch(unreachable);
          return parseResponse(withoutSecrets(bytes.toString(), [key]));
        }
        // The body is left out, since it may repeat the key or the state.
        throw new ModelError(
          status === 401 || status === 403
            ? message('decision-key-refused', { host, status, variable: use.keyVariable })
            : message('decision-refused', { host, status }),
          {
            transient: passingStatuses.includes(status),
            retryAfter: secondsToWait(headers.get('retry-after')),
          },
        );
      } finally {
        await dispatcher.destroy();
      }
    },
  };
}
