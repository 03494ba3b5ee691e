import { randomBytes } from 'node:crypto';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { putBlob, readBlob, sha256Of } from '../../src/main/library/blobs.ts';
import { defineSetting, readSetting, updateSetting, writeSetting } from '../../src/main/library/settings.ts';
import { clientOf, testApp } from '../support/app.ts';
import { addChain } from '../support/library.ts';

const part = 4 * 2 ** 20;

it.each([0, 1, 600, part, part + 1, 2 * part + 5])('gives back a blob of %i bytes', (size) => {
  const { library } = testApp();
  for (const bytes of [randomBytes(size), Buffer.alloc(size, 'текст ')])
    expect(sha256Of(readBlob(library, putBlob(library, bytes)))).toBe(sha256Of(bytes));
});

it('stores a text once, and compressed', () => {
  const { library } = testApp();
  const text = 'The same line again.\n'.repeat(50_000);
  expect(putBlob(library, text)).toBe(putBlob(library, Buffer.from(text)));
  expect(library.sqlite.prepare('select total(length(data)) from blobs').pluck().get()).toBeLessThan(20_000);
});

it("keeps a chain's settings apart from the library's, and drops a value that no longer fits", async () => {
  const app = testApp();
  const id = await addChain(app, 'Plan');
  const limit = defineSetting('limit', z.number(), 1);
  writeSetting(app.library, limit, 5);
  updateSetting(app.library, limit, (value) => value + 1, id);
  expect([readSetting(app.library, limit), readSetting(app.library, limit, id)]).toEqual([5, 2]);
  expect(readSetting(app.library, defineSetting('limit', z.string(), 'none'))).toBe('none');
});

it('changes one preference at a time', async () => {
  const { settings } = await clientOf(testApp());
  await settings.set({ theme: 'dark' });
  await settings.set({ language: 'ru', theme: undefined });
  expect(await settings.get()).toEqual({ language: 'ru', theme: 'dark', welcomed: false });
});

it('tells a window of its own changes by topic, and of all topics when another process writes', async () => {
  const app = testApp();
  const client = await clientOf(app);
  const changes = await client.changes();
  const own = changes.next();
  await new Promise(setImmediate);
  await client.settings.set({ theme: 'dark' });
  expect((await own).value).toEqual(['settings']);
  await addChain(testApp({ home: app.home }), 'Elsewhere');
  expect((await changes.next()).value).toContain('chains');
  await changes.return(undefined);
});
