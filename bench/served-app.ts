import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import type { RouterClient } from '@orpc/server';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { WebSocket } from 'ws';
import type { router } from '../src/main/app/router.ts';
import type { Strain } from './probe.ts';
import { environment, launcher } from './programs.ts';

export interface ServedApp extends AsyncDisposable {
  url: string;
  client: RouterClient<typeof router>;
  /** Reads a run's events as the run screen does, and counts the steps that succeeded. */
  countStoredSteps(run: string): Promise<number>;
  /** Of an app that was started with `isProbed`. */
  strain(): Promise<Strain>;
}

/** Starts the built `reprise serve`, and connects to it as the window does. */
export async function serveApp(
  home: string,
  env = environment(),
  { isProbed = false } = {},
): Promise<ServedApp> {
  const probe = isProbed ? ['--import', new URL('probe.ts', import.meta.url).href] : [];
  const child = spawn(process.execPath, [...probe, launcher, 'serve', '--no-open', '--home', home], {
    env,
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  const { value: url } = await createInterface(child.stdout as Readable)
    [Symbol.asyncIterator]()
    .next();
  if (typeof url !== 'string') throw new Error('reprise serve ended before it printed its address');
  const { host, origin, search } = new URL(url);
  const socket = new WebSocket(`ws://${host}/rpc${search}`, { origin });
  await once(socket, 'open');
  const link = new RPCLink({ websocket: socket as unknown as globalThis.WebSocket });
  const client: ServedApp['client'] = createORPCClient(link);
  return {
    url,
    client,
    async countStoredSteps(id) {
      const updates = await Array.fromAsync(await client.runs.events({ id }));
      return updates.flatMap(({ events }) => events).filter(({ type }) => type === 'step-succeeded').length;
    },
    async strain() {
      child.send('strain');
      return ((await once(child, 'message')) as [Strain])[0];
    },
    async [Symbol.asyncDispose]() {
      socket.close();
      child.kill();
      await exited;
    },
  };
}
