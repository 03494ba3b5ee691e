import { expect, test } from 'vitest';
import { clientOf, testApp } from '../../support/app.ts';
import { scriptedModel } from '../../support/runs.ts';

test('a test of a server uses the key that the form shows', async () => {
  const model = await scriptedModel();
  const client = await clientOf(testApp({ env: { OPENAI_API_KEY: '', OLD_KEY: 'old', NEW_KEY: 'new' } }));
  async function keySent(probe: Parameters<typeof client.models.test>[0]) {
    await client.models.test(probe);
    return model.requests.at(-1)!.authorization;
  }
  expect(await keySent({ baseUrl: model.url, keyVariable: 'NEW_KEY' })).toBe('Bearer new');

  const endpoint = 'Office';
  await client.models.add({
    name: endpoint,
    baseUrl: model.url,
    keyVariable: 'OLD_KEY',
    key: 'typed',
    keyPlace: 'memory',
  });
  expect(await keySent({ endpoint })).toBe('Bearer typed');
  expect(await keySent({ endpoint, key: null })).toBe('Bearer old');
  expect(await keySent({ endpoint, key: null, keyVariable: 'NEW_KEY' })).toBe('Bearer new');
  expect(await keySent({ endpoint, key: null, keyVariable: null })).not.toMatch(/typed|old|new/);
});
