import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { FetchLike, Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ErrorCode, ResultSchema, SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/sdk/types.js';
import { setTimeout as delay } from 'node:timers/promises';
import type { JsonObject } from '../../chain/json.ts';
import { TimedOut } from '../../engine/errors.ts';
import type { McpRequest, McpServer } from '../../engine/ports/mcp.ts';
import { withTimeLimit } from '../../engine/timing.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { mapTexts, type Message } from '../../messages/wording.ts';
import type { Processes } from '../processes/index.ts';
import { authorityFor, networkFault, openDispatcher } from '../web/dispatcher.ts';
import { withoutSecrets } from '../web/secrets.ts';
import { startServer, stdioTransport } from './stdio-transport.ts';

export interface McpMeans {
  processes: Processes;
  /** A PEM file of further authorities to trust. */
  caFile?: string | null;
}

interface Link {
  transport: Transport;
  /** Adds what is known of the server's side to the words of a failure. */
  explain(problem: Message): Message;
  close(isOrderly: boolean): Promise<void>;
}

const startSeconds = 120;
const goodbyeMs = 1000;
/** Our own limits apply, so the SDK's is set as far off as a timer allows. */
const noSdkLimit = { timeout: 2 ** 31 - 1 };

const unsupportedRevision = -32022;
/** How a server of a later revision answers `initialize`. Over HTTP the SDK gives only the status. */
const refusalsOfRevision: unknown[] = [
  unsupportedRevision,
  ErrorCode.MethodNotFound,
  ErrorCode.InvalidParams,
  400,
];

function failureOf(error: unknown, name: string, isConnected: boolean): Message {
  const words = networkFault(error);
  const cause = message('mcp-request-failed', { name, words });
  if (isConnected) return cause;
  if (/certificate/i.test(words)) return message('mcp-private-authority', { cause });
  const code = error instanceof Error && 'code' in error && error.code;
  return refusalsOfRevision.includes(code)
    ? message('mcp-other-revision', { cause, revisions: SUPPORTED_PROTOCOL_VERSIONS.join(', ') })
    : cause;
}

async function linkToProgram(server: McpServer, { processes }: McpMeans): Promise<Link> {
  const child = await startServer(processes, server);
  let ending: Message | undefined;
  void child.ended.then(
    (exit) => (ending = child.describeEnd(exit)(message('the-mcp-server', { name: server.server_name }))),
  );
  return {
    transport: stdioTransport(child),
    explain(problem) {
      const words = child.lastWords();
      return ending ?? (words ? message('mcp-last-words', { cause: problem, words }) : problem);
    },
    close: (isOrderly) => child.end(isOrderly ? goodbyeMs : 0),
  };
}

/** The SDK follows a redirect only within the origin, so nothing but the approved address is contacted. */
async function linkToAddress(
  { url, headers, transport: kind }: McpServer,
  { processes, caFile }: McpMeans,
): Promise<Link> {
  const address = new URL(url ?? '');
  const { fetch, dispatcher } = await openDispatcher(address, processes.env, {
    authority: authorityFor(address, caFile),
  });
  const options = {
    requestInit: { headers },
    fetch: ((target, init) =>
      fetch(target, { ...(init as object), dispatcher }) as Promise<unknown>) as FetchLike,
  };
  const transport =
    kind === 'sse'
      ? new (await import('@modelcontextprotocol/sdk/client/sse.js')).SSEClientTransport(address, options)
      : new (
          await import('@modelcontextprotocol/sdk/client/streamableHttp.js')
        ).StreamableHTTPClientTransport(address, options);
  return {
    transport,
    explain: (problem) => problem,
    async close(isOrderly) {
      if (isOrderly && 'terminateSession' in transport)
        await Promise.race([
          transport.terminateSession().catch(() => undefined),
          delay(goodbyeMs, null, { ref: false }),
        ]);
      await transport.close();
      await dispatcher.destroy();
    },
  };
}

export async function requestOnce(
  server: McpServer,
  request: McpRequest,
  { timeout, signal, ...means }: McpMeans & { timeout: number; signal: AbortSignal },
): Promise<JsonObject> {
  signal.throwIfAborted();
  const link = await (server.transport === 'stdio' ? linkToProgram : linkToAddress)(server, means);
  const secrets = Object.values({ ...server.headers, ...server.env }).flatMap((value) => value.split(' '));
  const explain = (problem: Message): Message =>
    mapTexts(link.explain(problem), (said) => withoutSecrets(said, secrets));
  const client = new Client({ name: 'reprise', version: '1' });
  const name = server.server_name;
  let isConnected = false;
  let isAnswered = false;
  try {
    await withTimeLimit(
      { seconds: Math.max(startSeconds, timeout), what: message('the-mcp-start', { name }) },
      signal,
      () => client.connect(link.transport, noSdkLimit),
    );
    isConnected = true;
    // The plainest schema keeps the JSON as it was sent, blocks of kinds that the SDK does not know included.
    const result = await withTimeLimit(
      { seconds: timeout, what: message('the-mcp-request', { name }) },
      signal,
      (limited) => client.request(request, ResultSchema, { ...noSdkLimit, signal: limited }),
    );
    isAnswered = true;
    return result as JsonObject;
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof TimedOut) throw new TimedOut(explain(error.reason));
    throw new RepriseError(explain(failureOf(error, name, isConnected)));
  } finally {
    await link.close(isAnswered);
  }
}
