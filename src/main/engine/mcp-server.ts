// What the two MCP step types share.
import { z } from 'zod';
import type { Step } from '../chain/chain.ts';
import { code, dictionary, fields, optional } from '../chain/fields.ts';
import { isJsonObject, type Json, type JsonObject } from '../chain/json.ts';
import { finding, type Finding } from '../messages/findings/index.ts';
import type { McpRequest, McpServer } from './ports/mcp.ts';
import { isTruthy } from './python/text.ts';
import type { StepContext } from './step-context.ts';

const local = { transport: ['stdio'] };
const remote = { transport: ['http', 'sse'] };

/** Configurations for other clients write a port or a switch without quotes. */
const variableValue = z.preprocess(
  (value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : value),
  z.string(),
);

export const serverSchema: z.ZodType<McpServer> = fields(
  {
    server_name: z.string(),
    transport: z.enum(['stdio', 'http', 'sse']).default('stdio'),
    command: optional(code),
    args: z.array(code).default([]),
    env: dictionary(variableValue).default({}),
    url: optional(code),
    headers: dictionary(z.string()).default({}),
  },
  [
    'server_name',
    'transport',
    { key: 'url', when: remote },
    { key: 'headers', when: remote },
    { key: 'command', when: local },
    { key: 'args', when: local },
    { key: 'env', when: local },
  ],
);

export const blankServer = { server_name: 'server', transport: 'stdio' };

export const isWebAddress = (text: string): boolean => /^https?:$/.test(URL.parse(text)?.protocol ?? '');

export function checkServer(
  { json }: Step,
  { server_name: server, transport, command, url }: McpServer,
): Finding[] {
  const written = isJsonObject(json.step_config) ? json.step_config.server : null;
  const findings = (transport === 'stdio' ? ['cwd'] : ['env', 'cwd'])
    .filter((key) => isJsonObject(written) && isTruthy(written[key] ?? null))
    .map((key) => finding('mcp-key-ignored', { server, key }));
  if (transport === 'stdio' && !command) findings.push(finding('mcp-no-command', { server }));
  if (transport !== 'stdio' && !isWebAddress(url ?? '')) findings.push(finding('mcp-no-url', { server }));
  return findings;
}

/** Warns of each value that looks like a reference in a field that is sent as written. */
export function checkLiterals(values: JsonObject, field: string, instead: string): Finding[] {
  const reference = /^\$(outer_context|history|(memory|steps|metadata|event|ltm)\.)/;
  return Object.entries(values).flatMap(([name, value]) =>
    typeof value === 'string' && reference.test(value)
      ? [finding('reference-sent-as-text', { field, name, value, instead })]
      : [],
  );
}

/** `read` runs inside the effect, so an answer that it refuses is asked for again when the run is resumed. */
export function askServer<Value extends Json>(
  context: StepContext,
  { server, request, timeout }: { server: McpServer; request: McpRequest; timeout: number },
  read: (result: JsonObject) => Value,
): Promise<Value> {
  const { server_name, transport, command, args, env, url, headers } = server;
  const variables = Object.keys(env);
  // The values of headers and variables are credentials, and stay out of the record.
  const address: JsonObject =
    transport === 'stdio'
      ? { command, args, ...(variables.length > 0 && { variables }) }
      : { url, headers: Object.keys(headers) };
  const subject = request.method === 'tools/call' ? request.params.name : request.params.uri;
  return context.perform(
    {
      kind: 'mcp',
      name: `${server_name}/${subject}`,
      request: { ...request.params, server: { transport, ...address } },
    },
    async (signal) => read(await context.ports.mcp.request(server, request, { timeout, signal })),
  );
}
