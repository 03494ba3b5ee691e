import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/message-port';
import { fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { channels } from '../../src/preload/bridge.ts';
import type { actions } from './stand-in/electron.ts';

interface Launch {
  /** The folder with the app's package.json. */
  folder: string;
  env: Record<string, string | undefined>;
  args?: string[];
  cwd?: string;
  standIn?: object;
}

/** Starts the built desktop entry under Node, against the stand-in for Electron. */
export function launchDesktop({ folder, env, args = [], cwd, standIn = {} }: Launch) {
  const child = fork(join(folder, 'out/main/desktop.js'), args, {
    cwd,
    env: { ...env, STAND_IN: JSON.stringify(standIn) },
    execArgv: ['--import', new URL('stand-in/register.ts', import.meta.url).href],
    serialization: 'advanced',
  });
  const exited = once(child, 'exit').then(([code]) => code);
  onTestFinished(async () => {
    child.kill();
    await exited;
  });

  const act = (name: keyof typeof actions, value?: unknown) => void child.send({ name, value });
  const port = Object.assign(new EventEmitter(), { postMessage: (data: unknown) => act('post', data) });
  const unread: { name: string; value: any }[] = [];
  child.on('message', (report: any) =>
    report.name === 'port' ? port.emit('message', { data: report.value }) : unread.push(report),
  );

  /** The value of the next call of that name that the app made. */
  const next = (name: string) =>
    vi.waitFor(
      () => {
        const index = unread.findIndex((report) => report.name === name);
        if (index < 0) throw new Error(`No "${name}" among ${JSON.stringify(unread)}`);
        return unread.splice(index, 1)[0]!.value;
      },
      { timeout: 50_000, interval: 20 },
    );

  /** Waits for the page, and connects as its preload script would. */
  async function openPage() {
    const html: string = await next('page');
    act('send', channels.connect);
    act('send', channels.listening);
    return { html, client: createORPCClient<any>(new RPCLink({ port })) };
  }

  return { act, next, openPage, exited };
}
