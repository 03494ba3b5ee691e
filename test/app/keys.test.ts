import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { searchProviders } from '../../src/main/adapters/tools/built-in/search-providers.ts';
import { addEndpoint } from '../../src/main/app/models/setup.ts';
import { findSearchKey, setSearchKey } from '../../src/main/app/tools/settings.ts';
import { tempFolder, testApp } from '../support/app.ts';
import { startReprise } from '../support/cli.ts';
import { callTool, inLine, runOutside } from '../support/outside.ts';

test("a user's tool inherits no key of a model or of a search provider", async () => {
  const names = [
    'OPENAI_API_KEY',
    'OFFICE_KEY',
    'OPENROUTER_API_KEY',
    ...Object.values(searchProviders).flatMap(({ keyVariable }) => keyVariable ?? []),
  ];
  const env = Object.fromEntries(names.map((name) => [name, `made-up-secret-${name}`]));
  const app = testApp({ env: { ...env, PLAIN: 'made-up-setting' } });
  await addEndpoint(app, { name: 'Office', baseUrl: 'http://127.0.0.1:1/v1', keyVariable: 'OFFICE_KEY' });
  const folder = tempFolder({
    'tools.mjs': `export const inherited = () => Object.values(process.env).filter((value) => value.startsWith('made-up')).join();`,
  });
  const { results } = await runOutside(inLine(callTool('inherited')), {
    app,
    toolFiles: [join(folder, 'tools.mjs')],
  });
  expect(results).toEqual(['made-up-setting']);
});

test('a search key in memory outranks the environment until it is forgotten', async () => {
  const app = testApp({ env: { TAVILY_API_KEY: 'from-environment' } });
  await setSearchKey(app, { provider: 'tavily', key: 'typed', keyPlace: 'memory' });
  expect(await findSearchKey(app, 'tavily')).toBe('typed');
  await setSearchKey(app, { provider: 'tavily', key: null });
  expect(await findSearchKey(app, 'tavily')).toBe('from-environment');
});

test.runIf(process.platform === 'linux')('the browser that the command opens inherits no key', async () => {
  const folder = tempFolder({
    browser: '#!/bin/sh\necho "$PLAIN,$OPENAI_API_KEY,$TAVILY_API_KEY." > "$0.saw"\n',
  });
  const browser = join(folder, 'browser');
  chmodSync(browser, 0o755);
  const keys = { OPENAI_API_KEY: 'made-up-model-key', TAVILY_API_KEY: 'made-up-search-key' };
  const noDesktop = { DISPLAY: '', WAYLAND_DISPLAY: '', XDG_CURRENT_DESKTOP: 'X-Generic' };
  const env = { ...keys, ...noDesktop, BROWSER: browser, PLAIN: 'setting' };
  const { child, ended } = startReprise(['serve'], { home: tempFolder(), env });
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  await vi.waitFor(() => expect(readFileSync(`${browser}.saw`, 'utf8')).toBe('setting,,.\n'), 20_000);
});
