import { join } from 'node:path';
import { expect, test } from 'vitest';
import { searchProviders } from '../../src/main/adapters/tools/built-in/search-providers.ts';
import { addEndpoint } from '../../src/main/app/models/setup.ts';
import { findSearchKey, setSearchKey } from '../../src/main/app/tools/settings.ts';
import { tempFolder, testApp } from '../support/app.ts';
import { callTool, inLine, runOutside } from '../support/outside.ts';

test("a user's tool inherits no key of a model or of a search provider", async () => {
  const names = [
    'OPENAI_API_KEY',
    'OFFICE_KEY',
    ...Object.values(searchProviders).map(({ keyVariable }) => keyVariable),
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
