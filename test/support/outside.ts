import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import type { App } from '../../src/main/app/app.ts';
import { openOutside, type OutsideRequest } from '../../src/main/app/ports/outside.ts';
import { checkOutside as checkOpened } from '../../src/main/app/preflight/outside/check.ts';
import { parseChain } from '../../src/main/engine/registry.ts';
import { testApp } from './app.ts';
import { runTestChain, type TestRun } from './run-chain.ts';

export const isInstalled = (program: string) => spawnSync(program, ['--version']).status === 0;
export const hasPython = isInstalled('python3');
export const onWindows = process.platform === 'win32';

/** Numbers the steps from 1, each depending on the one before unless it says otherwise. */
export const inLine = (...steps: object[]) => ({
  fail_fast: false,
  steps: steps.map((step, index) => ({
    number: index + 1,
    title: `S${index + 1}`,
    dependencies: index ? [index] : [],
    ...step,
  })),
});

export const step = (step_type: string, step_config: object) => ({ step_type, step_config });

/** A tool step whose arguments are these texts. */
export const callTool = (tool_name: string, args: Record<string, string> = {}, more: object = {}) =>
  step('tool', {
    tool_name,
    input_mapping: Object.fromEntries(Object.entries(args).map(([name, value]) => [name, `'${value}'`])),
    ...more,
  });

type Options = Omit<OutsideRequest, 'chain'> & { app?: App };

/** Runs a chain on the real engine with the real tools, servers and skills. It is trusted unless told otherwise. */
export async function runOutside(
  document: any,
  { app = testApp(), run, ...request }: Options & { run?: TestRun } = {},
) {
  const outside = await openOutside(app, {
    chain: parseChain(document),
    runId: 'test',
    trust: true,
    ...request,
  });
  const { tools, mcp, decisions, skills, programs } = outside;
  const ran = await runTestChain(document, {
    ...run,
    ports: { tools, mcp, decisions, skills, programs, ...run?.ports },
  }).finally(() => outside.close());
  return {
    ...ran,
    results: ran.rows.map((row) => (row.success ? row.result : `failed: ${row.error_message}`)),
  };
}

export async function checkOutside(document: any, { app = testApp(), ...request }: Options = {}) {
  const outside = await openOutside(app, { chain: parseChain(document), ...request });
  const check = await checkOpened(app, outside, { input: '', files: request.files ?? [] }).finally(() =>
    outside.close(),
  );
  return { ...check, codes: check.findings.map(({ code }) => code) };
}

type Received = Pick<IncomingMessage, 'url' | 'method' | 'headers'> & { body: string };

/** A loopback server that lasts for the test. */
export async function serve(
  answer: (request: Received, response: ServerResponse) => unknown,
  tls?: ServerOptions,
) {
  const requests: Received[] = [];
  const server = tls ? createSecureServer(tls) : createServer();
  server.on('request', (incoming: IncomingMessage, response: ServerResponse) => {
    void text(incoming).then((body) => {
      const request = { url: incoming.url, method: incoming.method, headers: incoming.headers, body };
      requests.push(request);
      answer(request, response);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`, port, requests };
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container, an orphan that has ended may never be collected.
    return !(existsSync('/proc/self') && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'latin1')));
  } catch {
    return false;
  }
}

export const expectEnded = (pids: number[]) =>
  expect.poll(() => pids.filter(isRunning), { timeout: 20_000 }).toEqual([]);

/** A program that starts a child and a detached child, writes the three ids to a file, and never ends. */
export const familyScript = (pidFile: string) => `
  const { spawn } = require('node:child_process');
  const idle = (detached) => spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], { detached, stdio: 'ignore' }).pid;
  require('node:fs').writeFileSync(${JSON.stringify(pidFile)}, [process.pid, idle(false), idle(true)].join(' '));
  setTimeout(() => {}, 60000);`;

export async function familyIn(pidFile: string): Promise<number[]> {
  await expect
    .poll(() => existsSync(pidFile) && readFileSync(pidFile, 'utf8'), { timeout: 20_000 })
    .toBeTruthy();
  return readFileSync(pidFile, 'utf8').split(' ').map(Number);
}
