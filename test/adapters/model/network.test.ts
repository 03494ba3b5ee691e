import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '../../support/app.ts';
import { plain, rawServer, routes, says } from '../../support/raw-server.ts';
import { key, modelThat, portAt } from './ask.ts';

test("the key is sent, and nothing of the openai package's environment", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('OPENAI_ORG_ID', 'org-private');
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'X-Secret: private\nAuthorization: private');
  const model = await modelThat(says('Hi.'));
  await model.ask();
  expect(model.requests[0]!.headers.authorization).toBe(`Bearer ${key}`);
  expect(JSON.stringify(model.requests[0]!.headers)).not.toContain('private');
});

test('a redirect is followed within the server, and not out of it', async () => {
  const other = await rawServer(says('Hi.'));
  const movedTo = (location: string) =>
    modelThat(routes({ '/v1/chat/completions': plain(307, '', { location }), '/new': says('Hi.') }));
  expect((await (await movedTo('/new')).ask()).text).toBe('Hi.');
  expect((await (await movedTo(other.url)).failure()).transient).toBe(false);
  expect(other.requests).toEqual([]);
});

test('a proxy carries requests to other machines, but not to this one', async () => {
  const [proxy, local] = [await rawServer(says('Proxied.')), await rawServer(says('Direct.'))];
  const env = { HTTP_PROXY: `127.0.0.1:${proxy.port}` };
  expect((await portAt('http://model.test/v1', { env }).ask()).text).toBe('Proxied.');
  expect(proxy.requests[0]!.url).toBe('http://model.test/v1/chat/completions');
  expect((await portAt(local.url, { env }).ask()).text).toBe('Direct.');
});

test('a proxy that cannot be used is refused, and its password is not repeated', async () => {
  const env = { ALL_PROXY: 'socks4://anna:secret@127.0.0.1:9' };
  const refusal = await portAt('http://model.test/v1', { env })
    .ask()
    .catch((error: Error) => error.message);
  expect(refusal).toContain('The proxy socks4://127.0.0.1:9 cannot be used');
});

describe.skipIf(spawnSync('openssl', ['version']).error)('a private certificate', () => {
  async function secureServer() {
    const cwd = tempFolder();
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out ca.pem';
    const names = '-subj /CN=test -addext subjectAltName=IP:127.0.0.1,DNS:model.test';
    spawnSync('openssl', `${request} ${names}`.split(' '), { cwd });
    const caFile = join(cwd, 'ca.pem');
    const server = createServer({ key: readFileSync(join(cwd, 'key.pem')), cert: readFileSync(caFile) });
    return { caFile, ...(await rawServer(says('Secure.'), server)) };
  }

  test('is trusted only with its CA file', async () => {
    const { port, caFile, requests } = await secureServer();
    const url = `https://127.0.0.1:${port}/v1`;
    expect(await portAt(url).failure()).toMatchObject({
      transient: false,
      message: expect.stringContaining('CA file'),
    });
    expect(await portAt(url, { caFile: `${caFile}.gone` }).failure()).toMatchObject({
      transient: false,
      message: expect.stringContaining('cannot be read'),
    });
    expect(requests).toEqual([]);
    expect((await portAt(url, { caFile }).ask()).text).toBe('Secure.');
  });

  test('is trusted through a proxy too', async () => {
    const { port, caFile } = await secureServer();
    const proxy = await rawServer(plain(502, ''));
    proxy.server.on('connect', (_, socket) => {
      const onward = connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
      socket.pipe(onward).pipe(socket);
      onTestFinished(() => void [socket, onward].map((end) => end.destroy()));
    });
    const env = { HTTPS_PROXY: `http://127.0.0.1:${proxy.port}` };
    expect((await portAt('https://model.test/v1', { env, caFile }).ask()).text).toBe('Secure.');
  });
});
