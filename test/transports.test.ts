import { createORPCClient } from '@orpc/client';
import { RPCLink as PortLink } from '@orpc/client/message-port';
import { RPCLink as SocketLink } from '@orpc/client/websocket';
import { EventEmitter } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { App } from '../src/main/app/app.ts';
import { saveChain } from '../src/main/app/chains/index.ts';
import { servePort } from '../src/main/desktop/port.ts';
import { testApp } from './support/app.ts';
import { llm } from './support/steps.ts';
import { testHost } from './support/web.ts';

/** Like Electron's `MessagePortMain`, an emitter that holds its messages back until it is started. */
function asMainSidePort(port: MessagePort) {
  const emitter = Object.assign(new EventEmitter(), {
    postMessage: (data: unknown) => port.postMessage(data),
    start: () => port.addEventListener('message', ({ data }) => emitter.emit('message', { data })),
  });
  return emitter;
}

const links = {
  async 'a MessagePort'(app: App) {
    const { port1, port2 } = new MessageChannel();
    onTestFinished(() => port2.close());
    servePort(app, asMainSidePort(port1));
    return new PortLink({ port: port2 });
  },
  async 'a WebSocket'(app: App) {
    const { port, token } = await testHost(app);
    return new SocketLink({ websocket: new WebSocket(`ws://127.0.0.1:${port}/rpc?token=${token}`) });
  },
};

describe.for(Object.entries(links))('the router over %s', ([, linkTo]) => {
  async function connect() {
    const app = testApp();
    return { app, client: createORPCClient<any>(await linkTo(app)) };
  }

  test('answers a call', async () => {
    const { client } = await connect();
    expect(await client.settings.set({ language: 'ru' })).toMatchObject({ language: 'ru' });
  });

  test('refuses ill-typed input', async () => {
    const { client } = await connect();
    await expect(client.settings.set({ language: 7 })).rejects.toMatchObject({ code: 'BAD_REQUEST' });
  });

  test('passes an expected failure on with its code', async () => {
    const { client } = await connect();
    await expect(client.chains.get({ id: 'absent' })).rejects.toMatchObject({
      code: 'REPRISE',
      data: { code: 'chain-not-found' },
    });
  });

  test('streams changes', async () => {
    const { app, client } = await connect();
    const changes = await client.changes();
    await saveChain(app, { document: { steps: [llm(1)] } });
    expect((await changes.next()).value).toContain('chains');
    await changes.return();
  });
});
