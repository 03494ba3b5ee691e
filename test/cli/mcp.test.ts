import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { App } from '../../src/main/app/app.ts';
import { findChain, tagChains } from '../../src/main/app/chains/index.ts';
import { listRuns } from '../../src/main/app/history/list.ts';
import { assistantSetUp } from '../../src/main/app/settings/assistant.ts';
import { createServer } from '../../src/main/cli/mcp/server.ts';
import { tempFolder } from '../support/app.ts';
import { appWithChain, inLine, llmStep, typedStep } from '../support/runs.ts';
import { stall } from '../support/scripted-model.ts';

const care = {
  display_name: 'Проверка договора',
  description: 'Finds the risks',
  tags: ['work'],
  runtime_input_schema: {
    type: 'object',
    properties: { side: { enum: ['buyer', 'seller'] } },
    required: ['side'],
  },
};
const name = 'proverka_dogovora';

async function connected(transport: Parameters<Client['connect']>[0]) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

async function clientInProcess(app: App) {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await createServer(app, { tags: ['work'], choices: {} }).connect(theirs);
  return connected(ours);
}

const statuses = (app: App) => listRuns(app).runs.map(({ status }) => status);
const errorSaying = (words: string) => ({
  isError: true,
  content: [{ text: expect.stringContaining(words) }],
});

test('the configuration from Settings starts a server that runs a chain, and whose runs end with it', async () => {
  const { app, model } = await appWithChain(inLine(llmStep(1, 'Read'), llmStep(2, 'Rate')), {
    top: { metadata: { care } },
    script: () => '{"risk": "low"}',
  });
  const { reprise } = JSON.parse((await assistantSetUp(app, 'work')).configuration).mcpServers;
  const client = await connected(new StdioClientTransport({ ...reprise, env: model.env, stderr: 'ignore' }));

  const { tools } = await client.listTools();
  expect(tools).toMatchObject([{ name, title: care.display_name, inputSchema: { required: ['side'] } }]);
  expect(Object.keys(tools[0]!.inputSchema.properties!)).toEqual(['task', 'side', 'files']);

  const fitsTool = new AjvJsonSchemaValidator().getValidator(tools[0]!.inputSchema);
  const large = { name: 'scan.pdf', base64: Buffer.alloc(20e6).toString('base64') };
  expect(fitsTool({ side: 'buyer', files: [large] }).valid).toBe(true);

  const files = [
    { name: 'a.txt', text: 'Аренда на год' },
    { name: 'b.txt', base64: btoa('No penalty') },
  ];
  const progress: unknown[] = [];
  const result = await client.callTool(
    { name, arguments: { task: 'Check it', side: 'buyer', files } },
    undefined,
    {
      onprogress: ({ message }) => progress.push(message),
    },
  );
  expect(result).toMatchObject({
    content: [{ text: '{"risk": "low"}' }],
    structuredContent: { risk: 'low' },
  });
  expect(progress).toContainEqual(expect.stringContaining('Part 2'));
  expect(model.requests[0]!.text).toMatch(/Check it\s+side: buyer.*Аренда на год.*No penalty/s);
  expect(listRuns(app).runs).toMatchObject([{ id: result._meta!.run_id, status: 'succeeded' }]);

  const { promise: asked, resolve } = Promise.withResolvers<void>();
  model.script = () => (resolve(), stall());
  const cut = client.callTool({ name, arguments: { side: 'buyer' } }).catch(() => 'cut');
  await asked;
  await client.close();
  expect(await cut).toBe('cut');
  expect(statuses(app)).toEqual(['cancelled', 'succeeded']);
}, 120_000);

test('a cancelled call cancels its run, and a failed run is an error', async () => {
  const caller = new AbortController();
  const { app, model } = await appWithChain([llmStep(1, 'Read')], {
    script: () => (caller.abort(), stall()),
  });
  const client = await clientInProcess(app);
  await expect(client.callTool({ name: 'digest' }, undefined, { signal: caller.signal })).rejects.toThrow(
    'abort',
  );
  await vi.waitFor(() => expect(statuses(app)).toEqual(['cancelled']), 10_000);

  model.script = () => ({ status: 400, message: 'No such model' });
  expect(await client.callTool({ name: 'digest' })).toMatchObject(errorSaying('No such model'));
});

test('the caller can approve nothing, force nothing and name no path', async () => {
  const server = { server_name: 'notes', transport: 'stdio', command: process.execPath, args: ['--version'] };
  const { app, folder } = await appWithChain([typedStep(1, 'mcp', { server, tool_name: 'read' })]);
  const client = await clientInProcess(app);
  const call = (args: Record<string, unknown>) => client.callTool({ name: 'digest', arguments: args });

  const blocked = await call({});
  expect(blocked).toMatchObject(errorSaying('ask them to open “Digest”'));
  expect(JSON.stringify(blocked)).not.toContain('--trust');
  expect(await call({ trust: true })).toMatchObject(errorSaying('no argument “trust”'));
  expect(await call({ force: true })).toMatchObject(errorSaying('no argument “force”'));
  const path = join(folder, 'chain.json');
  for (const file of [path, { path }, { name: path }, { name: 'a.txt', text: '', path }])
    expect(await call({ files: [file] })).toMatchObject(errorSaying('“files” does not fit'));
  expect(statuses(app)).toEqual([]);
});

test('the tools follow the tag, and chains of one name are told apart', async () => {
  const { app, chain } = await appWithChain([llmStep(1, 'Read')]);
  const folder = tempFolder({
    'other.json': JSON.stringify({ name: 'Digest!', steps: [llmStep(1, 'Skim')] }),
  });
  const other = await findChain(app, join(folder, 'other.json'));
  const client = await clientInProcess(app);
  const names = async () => (await client.listTools()).tools.map((tool) => tool.name);
  expect(await names()).toEqual(['digest']);
  expect(await client.callTool({ name: other.id })).toMatchObject(errorSaying('There is no tool'));

  const told = new Promise((resolve) =>
    client.setNotificationHandler(ToolListChangedNotificationSchema, resolve),
  );
  tagChains(app, [other.id], { add: ['work'] });
  await told;
  expect(await names()).toEqual([chain, other.id].map((id) => `digest_${id.slice(-6)}`));
});
