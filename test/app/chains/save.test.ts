import * as fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  chainOfEntity,
  chainSummary,
  duplicateChain,
  editChain,
  exportChain,
  findChain,
  getChain,
  listChains,
  listVersions,
  restoreVersion,
  saveChain,
  saveVersion,
  tagChains,
} from '../../../src/main/app/chains/index.ts';
import { deleteItems } from '../../../src/main/app/housekeeping/index.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { addChain, chainWith } from '../../support/library.ts';

const odd = `{ "seed": 12345678901234567890, "low": -Infinity, "x": 1.50, "__proto__": {"a": 1},\r
  "metadata": {"name": "Odd", "tags": ["a"], "task_description": "Flat task", "own": true},
  "steps": [{"number": 1, "title": "", "aim": "Go", "private": null}] }`;

const exported = (app, id) => exportChain(app, getChain(app, id));

describe('saving', () => {
  it('exports an unedited chain byte for byte, also after an edit is undone', async () => {
    const app = testApp();
    const { id } = await saveChain(app, { text: odd, envelope: { name: 'Wrapped', tags: ['w'] } });
    expect(chainSummary(app, id)).toMatchObject({ name: 'Wrapped', tags: ['w'], task: 'Flat task' });
    expect(exported(app, id)).toBe(odd);
    tagChains(app, [id], { add: ['new'] });
    expect(exported(app, id)).not.toBe(odd);
    tagChains(app, [id], { remove: ['NEW'] });
    expect(exported(app, id)).toBe(odd);
  });

  it('takes equal JSON for the same chain, which gains only the tags of the envelope', async () => {
    const app = testApp();
    const document = chainWith({ display_name: 'First', tags: ['a'] });
    const first = await saveChain(app, { document });
    const text = exported(app, first.id);
    const again = await saveChain(app, {
      text: JSON.stringify({ steps: document.steps, metadata: document.metadata }),
      envelope: { name: 'Second', tags: ['b', 'A'] },
    });
    expect(again).toMatchObject({ id: first.id, name: 'First', added: false });
    expect(getChain(app, first.id).tags).toEqual(['a', 'b']);
    expect(exported(app, first.id)).toBe(text);
  });

  it('knows a chain by its entity id only when asked to', async () => {
    const app = testApp();
    const envelope = { entity_id: 'e1' };
    const { id } = await saveChain(app, { document: chainWith({}, 'One'), envelope });
    const line = await saveChain(app, {
      document: chainWith({}, 'Two'),
      envelope,
      sameEntityIsSameChain: true,
    });
    const other = await saveChain(app, { document: chainWith({}, 'Three'), envelope });
    expect([line.id, line.added, other.added, chainOfEntity(app, 'e1')]).toEqual([id, false, true, id]);
  });

  it('refuses an invalid chain and stores nothing', async () => {
    const app = testApp();
    await expect(saveChain(app, { text: '{"steps": []}' })).rejects.toMatchObject({ code: 'chain-invalid' });
    expect(listChains(app)).toEqual([]);
  });

  it('shows a description that repeats the task once', async () => {
    const app = testApp();
    const id = await addChain(app, 'Twice', { description: 'Same', task_description: 'Same' });
    editChain(app, id, { task: 'New' });
    expect(chainSummary(app, id)).toMatchObject({ task: 'New', description: '' });
  });
});

describe('editing in place', () => {
  it('moves the details into metadata.care, keeps all else and makes no version', async () => {
    const app = testApp();
    const { id } = await saveChain(app, { text: odd });
    editChain(app, id, { name: 'Renamed', task: '' });
    const text = exported(app, id);
    expect(text).toContain('12345678901234567890');
    expect(text).toContain('"__proto__"');
    expect(JSON.parse(text.replace('-Infinity', '0')).metadata).toEqual({
      tags: ['a'],
      own: true,
      care: { display_name: 'Renamed', tags: ['a'] },
    });
    expect(listVersions(app, id)).toHaveLength(1);
  });

  it('carries any details through an export into another library', async () => {
    const [app, other] = [testApp(), testApp()];
    const { id } = await saveChain(app, { text: odd });
    const words = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim() !== '');
    const details = fc.record({ name: words, task: words, description: words, tags: fc.array(words) });
    await fc.assert(
      fc.asyncProperty(details, async (edits) => {
        editChain(app, id, edits);
        const { name, task, description, tags } = getChain(app, id);
        const copy = await saveChain(other, { text: exported(app, id) });
        expect(getChain(other, copy.id)).toMatchObject({ name, task, description, tags });
      }),
      { numRuns: 50 },
    );
  });
});

describe('finding', () => {
  it('goes by id, the start of an id, or a name in any case', async () => {
    const app = testApp();
    const id = await addChain(app, 'Отчёт');
    for (const typed of [id, id.slice(0, 8), 'Отчёт', 'отчет'])
      expect((await findChain(app, typed)).id).toBe(id);
    await expect(findChain(app, 'Отч')).rejects.toMatchObject({ code: 'chain-not-found' });
    await expect(findChain(app, 'no/such.json')).rejects.toMatchObject({ code: 'chain-file-not-found' });
  });

  it('names the candidates of an ambiguous name, and prefers the exact spelling', async () => {
    const app = testApp();
    const ids = [await addChain(app, 'Plan', {}, 'One'), await addChain(app, 'Plan', {}, 'Two')];
    const lower = await addChain(app, 'plan');
    await expect(findChain(app, 'Plan')).rejects.toThrow(new RegExp(`${ids[0]}[^]*${ids[1]}`));
    expect((await findChain(app, 'plan')).id).toBe(lower);
  });

  it('saves a file once, in any encoding, and means the version that the file holds', async () => {
    const app = testApp();
    const path = join(tempFolder(), 'my chain.json');
    writeFileSync(path, `\uFEFF${JSON.stringify(chainWith({}, 'Старая цель'))}`, 'utf16le');
    const { id, name } = await findChain(app, path);
    await saveVersion(app, id, JSON.stringify(chainWith({}, 'New aim')));
    expect(name).toBe('my chain');
    expect(await findChain(app, path)).toMatchObject({ id, versionNumber: 1 });
    expect(await findChain(app, name)).toMatchObject({ id, versionNumber: 2 });
  });

  it('says that a chain is in the bin, and brings it back when it is saved again', async () => {
    const app = testApp();
    const id = await addChain(app, 'Gone');
    deleteItems(app, { chains: [id], runs: [] });
    await expect(findChain(app, 'Gone')).rejects.toMatchObject({ code: 'chain-in-bin' });
    expect(await addChain(app, 'Gone')).toBe(id);
    expect(listChains(app)).toHaveLength(1);
  });
});

describe('versions', () => {
  const withAim = (aim, care = {}) => JSON.stringify(chainWith({ display_name: 'Plan', ...care }, aim));

  it('adds one for each real change, and restores without losing any', async () => {
    const app = testApp();
    const id = await addChain(app, 'Plan', {}, 'Walk north');
    await saveVersion(app, id, withAim('Sail south'));
    await saveVersion(app, id, `${withAim('Sail south')}\n`);
    expect(listChains(app, { search: 'walk' })).toHaveLength(0);
    restoreVersion(app, id, 1);
    expect(listVersions(app, id).map((version) => [version.number, version.restoredFrom])).toEqual([
      [3, 1],
      [2, null],
      [1, null],
    ]);
    expect(getChain(app, id).text).toBe(getChain(app, id, 1).text);
    expect(listChains(app, { search: 'walk' })).toHaveLength(1);
  });

  it('takes over the details that an edit changed, and leaves those edited in place', async () => {
    const app = testApp();
    const id = await addChain(app, 'Plan');
    editChain(app, id, { name: 'Renamed' });
    await saveVersion(app, id, withAim('Other', { task_description: 'New task' }));
    expect(getChain(app, id)).toMatchObject({ name: 'Renamed', task: 'New task' });
  });

  it('tells the window when an edit is based on an outdated version', async () => {
    const app = testApp();
    const id = await addChain(app, 'Plan');
    const { versions } = (await clientOf(app)).chains;
    await versions.save({ id, text: withAim('Mine'), basedOn: 1 });
    await expect(versions.save({ id, text: withAim('Yours'), basedOn: 1 })).rejects.toMatchObject({
      code: 'REPRISE',
      data: { code: 'version-outdated', params: { number: 2 } },
    });
  });

  it('duplicates under a free name, and an import still finds the original', async () => {
    const app = testApp();
    const id = await addChain(app, 'Plan', { tags: ['a'] });
    const copies = [duplicateChain(app, id), duplicateChain(app, id)].map((copy) => getChain(app, copy));
    expect(copies).toMatchObject([{ name: 'Plan (2)', tags: ['a'] }, { name: 'Plan (3)' }]);
    expect(await addChain(app, 'Plan', { tags: ['a'] })).toBe(id);
  });
});
