import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clientOf } from '../../support/app.ts';
import { downloaded, reportOf } from '../../support/bulk.ts';
import { appWithChain, llmStep } from '../../support/runs.ts';

async function chainWithFiles() {
  const files = { 'a.txt': 'First', 'b.txt': 'Second', 'c.txt': 'Third' };
  const { app, chain: chainId, folder } = await appWithChain([llmStep(1, 'Read')], { files });
  const client = await clientOf(app);
  const stored = async (name: string) =>
    (await downloaded(client, await client.files.download({ chainId, name, which: 'stored' }))).text();
  const state = async () => [
    await client.files.list({ chainId }),
    await client.chains.export({ id: chainId }),
  ];
  return { client, chainId, folder, stored, state };
}

test('undoing a detachment restores the name, the place, the stored copy and the state', async () => {
  const { client, chainId, folder, stored, state } = await chainWithFiles();
  const path = join(folder, 'moved.txt');
  writeFileSync(path, 'Second, edited');
  await client.files.relink({ chainId, name: 'b.txt', to: { path, encoding: 'cp866' } });
  const before = await state();
  expect(before[0]).toMatchObject({ files: [{}, { name: 'b.txt', state: 'changed' }, {}] });
  await client.files.undo(await client.files.detach({ chainId, name: 'b.txt' }));
  expect(await state()).toEqual(before);
  expect(await stored('b.txt')).toBe('Second');
});

test('whatever replaces an only copy can be undone', async () => {
  const { client, chainId, folder, stored, state } = await chainWithFiles();
  rmSync(join(folder, 'a.txt'));
  const [before, file] = [await state(), new File(['Other'], 'a.txt')];
  for (const edit of [
    () => client.files.relink({ chainId, name: 'a.txt', to: { file } }),
    () => client.files.attach({ chainId, files: [{ file }, { file: new File(['More'], 'd.txt') }] }),
    () => client.files.adoptStoredCopy({ chainId, name: 'a.txt' }),
  ]) {
    const made = await edit();
    expect(await state()).not.toEqual(before);
    await client.files.undo(made);
    expect([await state(), await stored('a.txt')]).toEqual([before, 'First']);
  }
});

test('an undo keeps later edits of other files, and is refused where it would lose or lack something', async () => {
  const { client, chainId, stored } = await chainWithFiles();
  const attach = (text: string) =>
    client.files.attach({ chainId, files: [{ file: new File([text], 'a.txt') }] });
  const refusal = { data: { code: 'file-edit-outdated' } };
  const [first, second] = [await client.files.detach({ chainId, name: 'a.txt' }), await attach('Newer')];
  await attach('Newest');
  const other = await client.files.detach({ chainId, name: 'b.txt' });
  await expect(client.files.undo(first)).rejects.toMatchObject(refusal);
  await expect(client.files.undo(second)).rejects.toMatchObject(refusal);
  await client.files.undo(await client.files.detach({ chainId, name: 'c.txt' }));
  await reportOf(client.housekeeping.bin.empty(undefined));
  await expect(client.files.undo(other)).rejects.toMatchObject(refusal);
  expect((await client.files.list({ chainId })).files.map(({ name }) => name)).toEqual(['c.txt', 'a.txt']);
  expect(await stored('a.txt')).toBe('Newest');
});
