import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createRunControl } from '../../../src/main/engine/run/index.ts';
import { tempFolder, testApp } from '../../support/app.ts';
import {
  expectEnded,
  familyIn,
  familyScript,
  inLine,
  runOutside,
  serve,
  step,
} from '../../support/outside.ts';

const entryOf = (name: string) =>
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/${name}/dist/index.js`);
const node = (...args: string[]) => ({ server_name: 'demo', command: process.execPath, args });
const everything = node(entryOf('server-everything'), 'stdio');
const call = (server: object, tool_name: string, more = {}) => step('mcp', { server, tool_name, ...more });

test('server-everything answers over stdio, and inherits only the short list of variables', async () => {
  const app = testApp({ env: { OPENAI_API_KEY: 'sk-secret', OTHER: 'private' } });
  const { results, history, memory } = await runOutside(
    inLine(
      call(everything, 'echo', {
        arguments: { message: 'replaced' },
        argument_mapping: { message: '$outer_context' },
      }),
      call(everything, 'get-env'),
      call(everything, 'get-tiny-image'),
      call(everything, 'no-such-tool'),
      step('mcp_resource', {
        server: everything,
        resource_uri: 'demo://resource/dynamic/text/1',
        output_memory_key: 'page',
      }),
    ),
    { app, run: { input: 'привет' } },
  );
  expect(history[0]).toBe('Step 1. S1 [MCP: demo/echo]\nResult: Echo: привет\n');
  expect(Object.keys(JSON.parse(results[1]))).toContain('PATH');
  expect(results[1]).not.toMatch(/sk-secret|OTHER/);
  expect(results[2]).toContain('[image: image/png]');
  expect(results[3]).toMatch(/^failed: .*no-such-tool/);
  expect(memory).toMatchObject({ mcp_resource: { page: expect.stringContaining('Resource 1') } });
});

test('server-filesystem reads inside its folder, and its refusal fails the step', async () => {
  const folder = tempFolder({ 'open/отчёт.txt': 'Выручка выросла', 'closed.txt': 'x' });
  const read = (name: string) =>
    call(node(entryOf('server-filesystem'), join(folder, 'open')), 'read_text_file', {
      arguments: { path: join(folder, name) },
    });
  const { results } = await runOutside(inLine(read('open/отчёт.txt'), read('closed.txt')));
  expect(results).toEqual(['Выручка выросла', expect.stringMatching(/^failed: .*Access denied/)]);
});

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

test.each([
  ['http', 'streamableHttp', 'mcp'],
  ['sse', 'sse', 'sse'],
])('server-everything answers over %s', async (transport, mode, path) => {
  const port = await freePort();
  const child = spawn(process.execPath, [entryOf('server-everything'), mode], {
    env: { PORT: String(port) },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await new Promise((listening) =>
    child.stderr.on('data', (text) => String(text).includes(String(port)) && listening(null)),
  );
  const server = { server_name: 'demo', transport, url: `http://127.0.0.1:${port}/${path}` };
  const { results } = await runOutside(
    inLine(
      call(server, 'get-sum', { arguments: { a: 2, b: 3 } }),
      call(server, 'trigger-long-running-operation', { arguments: { duration: 60, steps: 1 }, timeout: 0.2 }),
    ),
  );
  expect(results).toEqual([
    expect.stringContaining('is 5'),
    expect.stringContaining('timed out after 0.2 s'),
  ]);
});

test.each(['http', 'sse'])(
  'over %s, headers are sent but not recorded, and no other origin is contacted',
  async (transport) => {
    const other = await serve((_request, response) => response.end());
    const { url, requests } = await serve((request, response) =>
      request.url === '/moved'
        ? response.writeHead(307, { location: other.url }).end()
        : response.writeHead(401).end(`bad ${request.headers.authorization}`),
    );
    const server = (path: string) => ({
      server_name: 'demo',
      transport,
      url: url + path,
      headers: { Authorization: 'Bearer very-secret-token' },
    });
    const { status, events } = await runOutside(inLine(call(server('/'), 'a'), call(server('/moved'), 'a')));
    expect(status).toBe('failed');
    expect(requests.map(({ headers }) => headers.authorization)).toEqual(
      Array(2).fill('Bearer very-secret-token'),
    );
    expect(other.requests).toEqual([]);
    expect(JSON.stringify(events)).not.toContain('very-secret-token');
  },
);

test('a server that fails to start shows its standard error', async () => {
  const { results } = await runOutside(
    inLine(call(node('-e', 'console.error("no database"); process.exit(3)'), 'a')),
  );
  expect(results).toEqual(['failed: The MCP server "demo" exited with code 3: no database']);
});

test("a server's whole tree ends with its step", async () => {
  const pidFile = join(tempFolder(), 'pids');
  const server = node(
    '-e',
    `${familyScript(pidFile)} import(require('node:url').pathToFileURL(${JSON.stringify(entryOf('server-everything'))}))`,
  );
  expect((await runOutside(inLine(call(server, 'echo', { arguments: { message: 'a' } })))).results).toEqual([
    'Echo: a',
  ]);
  await expectEnded(await familyIn(pidFile));
});

test('a cancel ends a server that never initializes', async () => {
  const pidFile = join(tempFolder(), 'pids');
  const control = createRunControl();
  const running = runOutside(inLine(call(node('-e', familyScript(pidFile)), 'a')), { run: { control } });
  const family = await familyIn(pidFile);
  control.cancel();
  expect((await running).status).toBe('cancelled');
  await expectEnded(family);
});
