import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { saveChain } from '../../../src/main/app/chains/index.ts';
import { chainApprovals } from '../../../src/main/app/preflight/approvals.ts';
import { changeToolSettings } from '../../../src/main/app/tools/settings.ts';
import { createRunControl } from '../../../src/main/engine/run/index.ts';
import { approve } from '../../../src/main/library/approvals.ts';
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

test('a server gets the variables of an approved env, which stay out of the record', async () => {
  const app = testApp();
  const chainWith = (env: object) => inLine(call({ ...everything, env }, 'get-env'));
  const document: any = chainWith({ API_TOKEN: 'very-secret-token', PORT: 80 });
  const { id: chainId } = await saveChain(app, { document, fallbackName: 'Test' });
  const [asked] = await chainApprovals(app, chainId);
  expect(asked!.details).toEqual(['API_TOKEN=••••••', 'PORT=80']);
  approve(app.library, chainId, asked!);

  const { results, view } = await runOutside(document, { app, chainId, trust: false });
  expect(JSON.parse(results[0])).toMatchObject({ API_TOKEN: 'very-secret-token', PORT: '80' });
  expect(JSON.stringify(view.effects.values().next().value!.call)).not.toContain('very-secret');
  const changed = await runOutside(chainWith({ API_TOKEN: 'another', PORT: 80 }), {
    app,
    chainId,
    trust: false,
  });
  expect(changed.results[0]).toContain('Changed since it was approved');
});

/** Answers each request over HTTP with what `reply` gives for its method. */
const answering =
  (reply: (method: string) => object): Parameters<typeof serve>[0] =>
  ({ body }, response) => {
    const { id, method } = JSON.parse(body || '{}');
    if (id === undefined) return response.writeHead(method ? 202 : 405).end();
    const answer = JSON.stringify({ jsonrpc: '2.0', id, ...reply(method) });
    return response.writeHead(200, { 'content-type': 'application/json' }).end(answer);
  };

const withData = answering((method) => ({
  result:
    method === 'initialize'
      ? { protocolVersion: '2025-06-18', capabilities: {}, serverInfo: { name: 'a', version: '1' } }
      : { content: [{ type: 'text', text: 'Found 2 rows.' }], structuredContent: { rows: [1, 2] } },
}));

const at = (url: string) => ({ server_name: 'web', transport: 'http', url });

test('data beside a summary is kept in the record, and a step may take it', async () => {
  const { url } = await serve(withData);
  const { results, rows, view } = await runOutside(
    inLine(call(at(url), 'a'), call(at(url), 'a', { prefer_structured: true })),
  );
  expect(results).toEqual(['Found 2 rows.', '{"rows": [1, 2]}']);
  expect(rows[1].result_data).toEqual({ rows: [1, 2] });
  expect(view.effects.values().next().value!.end!.value).toMatchObject({ structured: { rows: [1, 2] } });
});

test('a server of a later revision is told from one that is broken', async () => {
  const { url } = await serve(answering(() => ({ error: { code: -32022, message: 'Unsupported' } })));
  const { results } = await runOutside(inLine(call(at(url), 'a')));
  expect(results[0]).toMatch(/later revision.*2025-11-25/);
});

test.skipIf(spawnSync('openssl', ['version']).error)(
  'a private authority is trusted once it is named',
  async () => {
    const cwd = tempFolder();
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out ca.pem';
    spawnSync('openssl', `${request} -subj /CN=test -addext subjectAltName=IP:127.0.0.1`.split(' '), { cwd });
    const caFile = join(cwd, 'ca.pem');
    const { url } = await serve(withData, {
      key: readFileSync(join(cwd, 'key.pem')),
      cert: readFileSync(caFile),
    });
    const app = testApp();
    const chain = inLine(call(at(url), 'a'));
    expect((await runOutside(chain, { app })).results[0]).toContain('--ca-file');
    expect(() => changeToolSettings(app, { caFile: join(cwd, 'key.pem') })).toThrow('key.pem');
    changeToolSettings(app, { caFile });
    expect((await runOutside(chain, { app })).results).toEqual(['Found 2 rows.']);
  },
);
