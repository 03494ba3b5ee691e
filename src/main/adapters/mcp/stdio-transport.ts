// The SDK's own transport ends only the process that it started, which under npx or uvx is not the server.
import { DEFAULT_INHERITED_ENV_VARS } from '@modelcontextprotocol/sdk/client/stdio.js';
import { deserializeMessage, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { createInterface } from 'node:readline';
import type { McpServer } from '../../engine/ports/mcp.ts';
import type { Child } from '../processes/child.ts';
import type { Processes } from '../processes/index.ts';
import { proxyVariables } from '../web/proxy.ts';

const certificateVariables = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'REQUESTS_CA_BUNDLE'];
const inherit = [...DEFAULT_INHERITED_ENV_VARS, ...proxyVariables, ...certificateVariables];

export function startServer(processes: Processes, { command, args, env }: McpServer): Promise<Child> {
  return processes.start(command ?? '', args, { inherit, env });
}

export function stdioTransport({ process: { stdin, stdout }, ended }: Child): Transport {
  function receive(line: string): void {
    try {
      transport.onmessage?.(deserializeMessage(line));
    } catch {
      // Many servers print a banner among their messages.
    }
  }
  const transport: Transport = {
    async start() {
      if (stdout) createInterface({ input: stdout }).on('line', receive);
      void ended.then(() => transport.onclose?.());
    },
    send: async (message) => void stdin?.write(serializeMessage(message)),
    // Whoever started the server ends it.
    close: async () => transport.onclose?.(),
  };
  return transport;
}
