import { get } from 'node:http';
import { expect, test } from 'vitest';
import { serveWeb } from '../../src/main/web/index.ts';
import { testApp } from '../support/app.ts';
import { testHost } from '../support/web.ts';

const upgrade = {
  connection: 'upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': Buffer.alloc(16).toString('base64'),
};

/** Unlike `fetch`, this lets a test set Host and leaves the path as it is. */
function ask(port: number, path: string, headers: Record<string, string> = {}) {
  return new Promise<{ status?: number; headers: Record<string, any> }>((resolve, reject) => {
    const settle = (response: any) => {
      resolve({ status: response.statusCode, headers: response.headers });
      response.socket.destroy();
    };
    get({ host: '127.0.0.1', port, path, headers, agent: false }, settle)
      .on('upgrade', settle)
      .on('error', reject);
  });
}

test.for([
  { what: 'the page', path: '/', headers: {}, admitted: 200 },
  { what: 'the router', path: '/rpc', headers: upgrade, admitted: 101 },
])('$what needs the token, and refuses a foreign Host or Origin', async ({ path, headers, admitted }) => {
  const { port, token, origin } = await testHost(testApp());
  const statusOf = async (query: string, more = {}) =>
    (await ask(port, path + query, { ...headers, ...more })).status;
  expect(await statusOf(`?token=${token}`, { origin })).toBe(admitted);
  expect(await statusOf('')).toBe(401);
  expect(await statusOf(`?token=${'x'.repeat(token.length)}`)).toBe(401);
  expect(await statusOf(`?token=${token}`, { host: `elsewhere.example:${port}` })).toBe(403);
  expect(await statusOf(`?token=${token}`, { origin: 'https://elsewhere.example' })).toBe(403);
});

test('the cookie reopens the page after a reload, and opens nothing else', async () => {
  const { port, token } = await testHost(testApp());
  const first = await ask(port, `/?token=${token}`);
  const cookie = first.headers['set-cookie'][0].split(';')[0];
  expect(cookie).not.toContain(token);
  expect((await ask(port, '/', { cookie })).status).toBe(200);
  for (const [path, headers] of [
    ['/rpc', upgrade],
    ['/rpc', {}],
    ['/api/runs/any/questions', {}],
  ] as const) {
    expect((await ask(port, path, { ...headers, cookie })).status).toBe(401);
  }
});

test('pages carry a content security policy and no CORS header', async () => {
  const { port, token } = await testHost(testApp());
  const { headers } = await ask(port, `/?token=${token}`);
  expect(headers['content-security-policy']).toContain("default-src 'none'; script-src 'self';");
  expect(Object.keys(headers).filter((name) => name.startsWith('access-control'))).toEqual([]);
});

test.for(['/../../package.json', '/..%2f..%2fpackage.json', '/%zz'])('%s is no page', async (path) => {
  const { port, token } = await testHost(testApp());
  expect((await ask(port, `${path}?token=${token}`)).status).toBe(404);
});

test('a port that is taken gives a clear error', async () => {
  const app = testApp();
  await expect(serveWeb(app, await testHost(app))).rejects.toMatchObject({ code: 'port-unavailable' });
});
