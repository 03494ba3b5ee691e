import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/app.ts';
import { repriseInProcess } from '../support/cli.ts';
import { chainWith } from '../support/library.ts';

test('an only copy that a command replaces or detaches can be brought back', async () => {
  const folder = tempFolder({
    'plan.json': JSON.stringify(chainWith({ task_description: 'Go' })),
    'first/terms.txt': 'Thirty days.',
    'second/terms.txt': 'Sixty days.',
  });
  const [first, second] = [join(folder, 'first/terms.txt'), join(folder, 'second/terms.txt')];
  const home = tempFolder();
  const cli = (...args: string[]) => repriseInProcess([...args, '--json'], { home });
  const { id } = (await cli('attach', join(folder, 'plan.json'), first)).json();
  expect((await cli('relink', id, 'terms.txt', '--stored')).stderr).toBe('');
  rmSync(first);
  const onlyCopy = (await cli('files', id)).json();
  const undo = () => cli('files', id, '--undo');

  expect((await cli('attach', id, second)).stderr).toContain(`reprise files ${id} --undo`);
  expect((await cli('detach', id, 'terms.txt')).stderr).toContain('--undo');
  expect((await undo()).json()).toMatchObject([{ path: second }]);
  expect((await undo()).json()).toEqual(onlyCopy);

  await cli('relink', id, 'terms.txt', second);
  expect((await undo()).json()).toEqual(onlyCopy);
  await undo();
  expect((await undo()).json()).toEqual([]);
  expect(await undo()).toMatchObject({ code: 2 });
});
