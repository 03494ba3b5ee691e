import { expect, test } from 'vitest';
import { clientOf, testApp } from '../../support/app.ts';
import { plain, rawServer, routes } from '../../support/raw-server.ts';

test.each([
  ['by another name', plain(200, { data: [{ id: 'a' }, { id: 'm:latest' }] }), ['m', 'a']],
  ['not at all', plain(200, { data: [{ id: 'a' }] }), ['m', 'a']],
  ['in no list', plain(404, {}), ['m']],
])('the chosen model can be given a window when the server has it %s', async (_, list, ids) => {
  const { url } = await rawServer(routes({ '/v1/models': list }));
  const { models } = await clientOf(testApp());
  const endpoint = 'Office';
  await models.add({ name: endpoint, baseUrl: url, model: 'm' });
  await models.setFacts({ endpoint, model: 'm', window: 8000 });
  const listed = await models.list({ endpoint, withChosen: true });
  expect(listed.map(({ id }) => id)).toEqual(ids);
  expect(listed[0]).toMatchObject({ window: 8000, windowSource: 'user' });
});

test('a local server that is not running is met with advice', async () => {
  const { url, server } = await rawServer(plain(200, {}));
  await new Promise((closed) => server.close(closed));
  const { models } = await clientOf(testApp());
  expect(await models.test({ baseUrl: url, model: 'm' })).toMatchObject({
    ok: false,
    message: { params: { cause: { code: 'server-no-connection' }, advice: { code: 'server-not-started' } } },
  });
});
