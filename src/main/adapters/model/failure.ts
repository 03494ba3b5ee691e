import { ModelError, type ServerState } from '../../engine/ports/model.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { mapTexts, type Message } from '../../messages/wording.ts';
import { withEllipsis } from '../../text/ellipsis.ts';
import { networkFault } from '../web/dispatcher.ts';
import { secretsOf, type Connection } from './http.ts';
import { maskKeys } from './mask.ts';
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
  readonly reason: Message;
  readonly body: unknown;

  constructor(reason: Message, body: unknown = '') {
    super(reason.code);
    this.reason = reason;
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
  // Gemini puts its error in a list.
  const words =
    textAt(body, 'error', 'message') || textAt(body, 0, 'error', 'message') || at(body, 'error') || body;
  return typeof words === 'string' ? words : JSON.stringify(words);
}

async function quote(body: unknown, connection: Connection): Promise<string> {
  const isPage = typeof body === 'string' && /^\s*<|<(html|body)\b/i.test(body);
  // Masked before it is cut, or half a key would get through.
  const words = maskKeys(isPage ? await textOfPage(body) : wordsOf(body), secretsOf(connection)).trim();
  return withEllipsis(words, longestQuote);
}

export function secondsToWait(header: string | null | undefined): number {
  if (!header?.trim()) return 0;
  const seconds = Number.isNaN(Number(header)) ? (Date.parse(header) - Date.now()) / 1000 : Number(header);
  return seconds > 0 ? Math.min(seconds, 365 * 86_400) : 0;
}

function isTransient({ status, body }: ServerFault): boolean {
  if (status !== 429) return status === 200 || status === 408 || status === 409 || status >= 500;
  const error = at(body, 'error') ?? body;
  return at(error, 'code') !== 'insufficient_quota' && at(error, 'type') !== 'insufficient_quota';
}

const pastWindow =
  /context[ _-]?(length|size|window|limit)|(prompt|input|request|messages?) (is |are |was )?too (long|large)|too many (input )?tokens|maximum (number of tokens|(prompt|model|input) length)|reduce the length|max_new_tokens/i;

/** Each server says it in its own words. A 429 that does is about tokens a minute, and passes. */
export function isPastWindow(error: unknown): boolean {
  if (!(error instanceof ServerFault) || error.status === 429) return false;
  const said = [
    textAt(error.body, 'error', 'code'),
    textAt(error.body, 'error', 'type'),
    wordsOf(error.body),
  ];
  // A long body may echo the prompt, which can be about anything.
  return error.status === 413 || said.some((words) => pastWindow.test(words?.slice(0, 500) ?? ''));
}

export interface Diagnosis {
  message: Message;
  transient: boolean;
  retryAfter?: number;
  tooLong?: boolean;
  server?: ServerState;
}

/** A 403 may be a filter's verdict on one prompt, and a 500 a crash on one. */
function stateOf({ status }: ServerFault, transient: boolean): ServerState | undefined {
  if (status === 429) return transient ? 'busy' : 'closed';
  if ([401, 402, 404, 405, 407].includes(status)) return 'closed';
  return status === 403 || transient ? 'doubtful' : undefined;
}

/** Trying again will not help, but following the advice may. */
function withAdvice(cause: Message, advice: Message): Diagnosis {
  return { message: message('with-advice', { cause, advice }), transient: false, server: 'closed' };
}

async function diagnoseFault(fault: ServerFault, connection: Connection): Promise<Diagnosis> {
  const { key, baseUrl } = connection;
  const { status } = fault;
  const words = await quote(fault.body, connection);
  const said = words ? message('server-said', { status, words }) : message('server-answered', { status });
  if (isPastWindow(fault)) return { message: said, transient: false, tooLong: true };
  const transient = isTransient(fault);
  const retryAfter = secondsToWait(fault.headers?.get('retry-after'));
  const location = fault.headers?.get('location');

  if (transient && retryAfter > longestWaitSeconds) {
    const time = new Date(Date.now() + retryAfter * 1000).toUTCString();
    return withAdvice(said, message('server-long-wait', { seconds: Math.ceil(retryAfter), time }));
  }
  if (fault.status === 401 && !key) return withAdvice(said, message('server-no-key', { baseUrl }));
  if (fault.status === 404 && new URL(baseUrl).pathname === '/')
    return withAdvice(said, message('server-no-version', { baseUrl }));
  if (location && fault.status < 400) return withAdvice(said, message('server-redirects', { location }));
  return { message: said, transient, retryAfter, server: stateOf(fault, transient) };
}

/** What went wrong with a request, and whether to send it again. The key is masked. */
export async function diagnose(error: unknown, connection: Connection): Promise<Diagnosis> {
  const diagnosis = await diagnoseAny(error, connection);
  return {
    ...diagnosis,
    message: mapTexts(diagnosis.message, (text) => maskKeys(text, secretsOf(connection))),
  };
}

async function diagnoseAny(error: unknown, connection: Connection): Promise<Diagnosis> {
  if (error instanceof ServerFault) return diagnoseFault(error, connection);
  if (error instanceof BrokenReply) {
    const words = await quote(error.body, connection);
    const cause = error.reason;
    return {
      message: words ? message('reply-quoted', { cause, words }) : cause,
      transient: true,
      server: 'doubtful',
    };
  }
  if (error instanceof ModelError) {
    const { reason, transient, retryAfter, server } = error;
    return { message: reason, transient, retryAfter, server };
  }
  if (error instanceof RepriseError) return { message: error.reason, transient: false };

  const reason = networkFault(error);
  const said = message('server-no-connection', { baseUrl: connection.baseUrl, reason });
  return /certificate/i.test(reason)
    ? withAdvice(said, message('server-private-authority'))
    : { message: said, transient: true, server: 'closed' };
}
