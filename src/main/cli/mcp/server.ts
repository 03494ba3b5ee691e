import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema, type Tool } from '@modelcontextprotocol/sdk/types.js';
import type { App } from '../../app/app.ts';
import type { ResumeChoices } from '../../app/preflight/request.ts';
import { jsonEqual, type JsonObject } from '../../chain/json.ts';
import { messageOf, reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { describe } from '../../messages/index.ts';
import { packageVersion } from '../../package-files.ts';
import type { Cli } from '../cli.ts';
import { whenAborted } from '../terminal/interrupt.ts';
import { count } from '../text.ts';
import { runForCaller } from './call.ts';
import { chainTools } from './tools.ts';

export interface Served {
  tags: string[];
  /** What the user chose for every run, when setting the server up. */
  choices: Pick<ResumeChoices, 'endpoint' | 'baseUrl' | 'model' | 'budget'>;
}

const longestMessageBytes = 32 * 2 ** 20;

/** The handlers are set directly, because the tools follow the library and their schemas are the chains' own. */
export function createServer(app: App, { tags, choices }: Served): McpServer['server'] {
  const { server } = new McpServer(
    { name: 'reprise', title: 'Reprise', version: packageVersion() },
    { capabilities: { tools: { listChanged: true } } },
  );
  const toolsNow = (): Tool[] => chainTools(app, tags).map(({ tool }) => tool);
  let listed: Tool[] | undefined;

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: (listed = toolsNow()) }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification, _meta }) => {
    const progressToken = _meta?.progressToken;
    let progress = 0;
    function onProgress(message: string): void {
      if (progressToken === undefined) return;
      const news = { progressToken, progress: ++progress, message };
      // A caller that has left needs no news.
      sendNotification({ method: 'notifications/progress', params: news }).catch(() => {});
    }
    try {
      const called = chainTools(app, tags).find(({ tool }) => tool.name === params.name);
      if (!called) throw new RepriseError('assistant-tool-unknown', { name: params.name });
      const given = called.choicesFor((params.arguments ?? {}) as JsonObject);
      return await runForCaller(app, { ...choices, ...given, chain: called.chainId }, { signal, onProgress });
    } catch (error) {
      return { isError: true, content: [{ type: 'text', text: describe(reasonOf(error), 'en') }] };
    }
  });

  server.onclose = app.changes.subscribe((topics) => {
    if (listed && topics.includes('chains') && !jsonEqual(listed, toolsNow()))
      server.sendToolListChanged().catch(() => {});
  });
  return server;
}

/** Serves until the assistant leaves or the process is told to end. Runs that are still going are then cancelled. */
export async function serveOverStdio(cli: Cli, served: Served, signal: AbortSignal): Promise<void> {
  const app = await cli.app();
  const server = createServer(app, served);
  const { length } = chainTools(app, served.tags);
  cli.say(
    `Serving ${count(length, 'chain')} tagged ${served.tags.join(' or ')}, over standard input and output.`,
  );

  const transport = new StdioServerTransport(process.stdin, process.stdout, {
    maxBufferSize: longestMessageBytes,
  });
  const left = new Promise((resolve) => {
    process.stdin.once('end', resolve);
    transport.onclose = () => resolve(undefined);
  });
  server.onerror = (error) => cli.say(messageOf(error));
  await server.connect(transport);
  await Promise.race([left, whenAborted(signal)]);
  await server.close();
}
