// Each proxy is a stand-in on loopback. The name model.test reaches it unresolved.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { proxyFor } from '../../../src/main/adapters/web/proxy.ts';
import { rawServer, says, type RawAnswer } from '../../support/raw-server.ts';
import { portAt } from './ask.ts';

/** The clock of undici's own time limits. */
const clock = createRequire(import.meta.url)('undici/lib/util/timers.js') as { tick(ms: number): void };

/** Asks for a name and password, and then carries every connection to `port`. */
async function socksProxy(port: number) {
  const logins: string[] = [];
  async function serve(socket: Socket) {
    const next = async () => ((await once(socket, 'data')) as [Buffer])[0];
    await next();
    socket.write(Buffer.from([5, 2]));
    logins.push((await next()).toString());
    socket.write(Buffer.from([1, 0]));
    await next();
    const onward = connect(port, '127.0.0.1');
    socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    socket.pipe(onward).pipe(socket);
    onTestFinished(() => void [socket, onward].map((end) => end.destroy()));
  }
  const server = createServer((socket) => void serve(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { logins, host: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test('a SOCKS proxy carries a request, and gets the password as it was meant', async () => {
  const { host, logins } = await socksProxy((await rawServer(says('Proxied.'))).port);
  const env = { all_proxy: `socks5h://anna:p%40ss@${host}` };
  expect((await portAt('http://model.test/v1', { env }).ask()).text).toBe('Proxied.');
  expect(logins).toEqual([expect.stringMatching(/anna.p@ss$/)]);
});

test.each(['http', 'socks5'])('a slow model is waited for through a proxy of kind %s', async (kind) => {
  const afterAnHour: RawAnswer = (response, request) => {
    clock.tick(1000);
    clock.tick(3_600_000);
    return says('At last.')(response, request);
  };
  const { port } = await rawServer(afterAnHour);
  const host = kind === 'http' ? `127.0.0.1:${port}` : (await socksProxy(port)).host;
  const env = { ALL_PROXY: `${kind}://anna:pass@${host}` };
  expect((await portAt('http://model.test/v1', { env }).ask()).text).toBe('At last.');
});

test.each([
  ['*', true],
  ['other.test, llm.firm.test', true],
  ['firm.test', true],
  ['.FIRM.test', true],
  ['*.firm.test:443', true],
  ['firm.test:8443', false],
  ['irm.test', false],
  ['', false],
])('NO_PROXY=%j exempts llm.firm.test: %s', async (NO_PROXY, isExempt) => {
  const proxy = await proxyFor(new URL('https://llm.firm.test/v1'), {
    HTTPS_PROXY: 'gate.test:80',
    NO_PROXY,
  });
  expect(proxy?.hostname).toBe(isExempt ? undefined : 'gate.test');
});

test('a proxy that cannot be used is no obstacle to a server that is exempt from it', async () => {
  const env = { ALL_PROXY: 'socks4://gate.test', no_proxy: 'firm.test' };
  expect(await proxyFor(new URL('https://llm.firm.test/v1'), env)).toBeUndefined();
});
