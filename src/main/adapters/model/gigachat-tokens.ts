// GigaChat takes no lasting key. Its authorization key is exchanged for a token that lasts half an hour.
import { randomUUID } from 'node:crypto';
import { ModelError } from '../../engine/ports/model.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { createCaller } from './caller.ts';
import { diagnose, ServerFault } from './failure.ts';
import type { Connection, TokenSource } from './http.ts';
import { amountAt, textAt, tryJson } from './wire.ts';

const waitMs = 30_000;
/** A token is renewed this long before its end. */
const marginMs = 60_000;

interface Token {
  value: string;
  endsAt: number;
}

/** `issuer` has the address of the exchange as its base URL. */
export function createTokenSource(issuer: Connection, scope: string): TokenSource {
  const call = createCaller(issuer);
  const issued: string[] = [];
  let current: Token | undefined;
  let pending: Promise<Token> | undefined;

  async function exchange(): Promise<Token> {
    const headers = {
      authorization: `Basic ${issuer.key}`,
      rquid: randomUUID(),
      'content-type': 'application/x-www-form-urlencoded',
    };
    const body = new URLSearchParams({ scope });
    const response = await call((client, options) => client.post(issuer.baseUrl, { ...options, body }), {
      headers,
      signal: AbortSignal.timeout(waitMs),
    });
    const answer = tryJson(await response.text());
    const value = textAt(answer, 'access_token');
    if (!value) throw new RepriseError('token-missing', { address: issuer.baseUrl });
    // The one before may still be in use.
    if (issued.push(value) > 2) issued.shift();
    return (current = { value, endsAt: amountAt(answer, 'expires_at') ?? Infinity });
  }

  async function failure(error: unknown): Promise<never> {
    const { message: cause, ...details } = await diagnose(error, issuer);
    if (!(error instanceof ServerFault) || details.transient) throw new ModelError(cause, details);
    throw new ModelError(message('token-refused', { cause, scope }), { transient: false, server: 'closed' });
  }

  return {
    issued,
    async get(refused) {
      if (current && current.value !== refused && Date.now() < current.endsAt - marginMs)
        return current.value;
      pending ??= exchange()
        .catch(failure)
        .finally(() => (pending = undefined));
      return (await pending).value;
    },
  };
}
