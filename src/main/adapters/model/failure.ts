import { describeError, RepriseError } from '../../messages/errors/index.ts';
import { serverTrouble } from '../../messages/server-trouble.ts';
import { inEachLanguage, type Wording } from '../../messages/wording.ts';
import { networkFault } from '../web/dispatcher.ts';
import type { Connection } from './http.ts';
import { maskKey } from './mask.ts';
import { amountAt, at, textAt } from './wire.ts';

const longestWaitSeconds = 60;
const longestQuote = 2000;

/** An error in the server's own words. `body` is its JSON, or its text if it has none. */
export class ServerFault extends Error {
  /** 200 for an error that came under a success and has no status of its own. */
  readonly status: number;
  readonly body: unknown;
  readonly headers: Headers | undefined;

  constructor(status: number, body: unknown, headers?: Headers) {
    super(`The model server answered ${status}.`);
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}

/** A success that is no whole model reply. */
export class BrokenReply extends Error {
  readonly body: unknown;

  constructor(message: string, body: unknown = '') {
    super(message);
    this.body = body;
  }
}

export function faultUnder200(body: unknown, headers: Headers): ServerFault {
  const code = amountAt(body, 'error', 'code') ?? amountAt(body, 'code') ?? 0;
  return new ServerFault(code >= 400 && code < 600 ? code : 200, body, headers);
}

async function textOfPage(markup: string): Promise<string> {
  const { Parser } = await import('htmlparser2');
  const parts: string[] = [];
  let hidden = false;
  new Parser({
    onopentagname: (name) => (hidden = name === 'script' || name === 'style'),
    onclosetag: () => {
      hidden = false;
      parts.push(' ');
    },
    ontext: (text) => hidden || parts.push(text),
  }).end(markup);
  return parts.join('').replace(/\s+/g, ' ');
}

/** `error.message`, else `error`, else the body. */
export function wordsOf(body: unknown): string {
  const words = textAt(body, 'error', 'message') || at(body, 'error') || body;
  return typeof words === 'string' ? words : JSON.stringify(words);
}

async function quote(body: unknown, key: string | undefined): Promise<string> {
  const isPage = typeof body === 'string' && /^\s*<|<(html|body)\b/i.test(body);
  // Masked before it is cut, or half a key would get through.
  const words = maskKey(isPage ? await textOfPage(body) : wordsOf(body), key).trim();
  return words.length > longestQuote ? `${words.slice(0, longestQuote)}…` : words;
}

function secondsToWait(header: string | null | undefined): number {
  if (!header?.trim()) return 0;
  const seconds = Number.isNaN(Number(header)) ? (Date.parse(header) - Date.now()) / 1000 : Number(header);
  return seconds > 0 ? Math.min(seconds, 365 * 86_400) : 0;
}

function isTransient({ status, body }: ServerFault): boolean {
  if (status !== 429) return status === 200 || status === 408 || status === 409 || status >= 500;
  const error = at(body, 'error') ?? body;
  return at(error, 'code') !== 'insufficient_quota' && at(error, 'type') !== 'insufficient_quota';
}

export interface Diagnosis {
  message: Wording;
  transient: boolean;
  retryAfter?: number;
}

/** Trying again will not help, but following the advice may. */
function withAdvice(said: Wording, advice: Wording): Diagnosis {
  return {
    message: inEachLanguage((language) => `${said[language]}\n${advice[language]}`),
    transient: false,
  };
}

async function diagnoseFault(fault: ServerFault, { key, baseUrl }: Connection): Promise<Diagnosis> {
  const said = serverTrouble.answered(fault.status, await quote(fault.body, key));
  const transient = isTransient(fault);
  const retryAfter = secondsToWait(fault.headers?.get('retry-after'));
  const location = fault.headers?.get('location');

  if (transient && retryAfter > longestWaitSeconds) {
    const time = new Date(Date.now() + retryAfter * 1000).toUTCString();
    return withAdvice(said, serverTrouble.longWait(Math.ceil(retryAfter), time));
  }
  if (fault.status === 401 && !key) return withAdvice(said, serverTrouble.noKey(baseUrl));
  if (fault.status === 404 && new URL(baseUrl).pathname === '/')
    return withAdvice(said, serverTrouble.noVersion(baseUrl));
  if (location && fault.status < 400) return withAdvice(said, serverTrouble.redirects(location));
  return { message: said, transient, retryAfter };
}

/** What went wrong with a request, and whether to send it again. The key is masked. */
export async function diagnose(error: unknown, connection: Connection): Promise<Diagnosis> {
  const { message, ...rest } = await diagnoseAny(error, connection);
  return { ...rest, message: inEachLanguage((language) => maskKey(message[language], connection.key)) };
}

async function diagnoseAny(error: unknown, connection: Connection): Promise<Diagnosis> {
  if (error instanceof ServerFault) return diagnoseFault(error, connection);
  if (error instanceof BrokenReply) {
    const words = await quote(error.body, connection.key);
    const text = words ? `${error.message}: ${words}` : `${error.message}.`;
    return { message: inEachLanguage(() => text), transient: true };
  }
  if (error instanceof RepriseError)
    return { message: inEachLanguage((language) => describeError(error, language)), transient: false };

  const reason = networkFault(error);
  const message = serverTrouble.noConnection(connection.baseUrl, reason);
  return /certificate/i.test(reason)
    ? withAdvice(message, serverTrouble.privateAuthority)
    : { message, transient: true };
}
