import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadRun } from '../../../src/main/app/runs/index.ts';
import { sha256Of } from '../../../src/main/library/blobs.ts';
import type { Library } from '../../../src/main/library/library.ts';
import { becomeOwner, releaseOrphans } from '../../../src/main/library/runs/owner.ts';
import { pack, unpack } from '../../../src/main/library/runs/packing.ts';
import { textOf } from '../../../src/main/log/chat.ts';
import { promptOf } from '../../../src/main/log/prompts.ts';
import { tempFolder } from '../../support/app.ts';
import { appWithChain, inLine, llmStep, runToEnd, seeded, typedStep } from '../../support/runs.ts';

function roundTrip(value: unknown) {
  const texts = new Map<string, string>();
  const packed = pack(value, (text) => {
    texts.set(sha256Of(text), Buffer.from(text).toString());
    return sha256Of(text);
  });
  return { value: unpack(packed, (sha256) => texts.get(sha256)!), texts };
}

const bytesUsed = ({ sqlite }: Library) =>
  Number(sqlite.pragma('page_count', { simple: true })) *
  Number(sqlite.pragma('page_size', { simple: true }));

test('any text survives packing, also one that looks like a stand-in', () => {
  const piece = fc.constantFrom('\0', '@', '#', 'NaN', '"', '\\u0000', '\uD800', 'я', 'x'.repeat(5000));
  const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
  void fc.assert(
    fc.property(fc.dictionary(text, fc.array(text), { noNullPrototype: true }), (value) => {
      expect(roundTrip(value).value).toEqual(value);
    }),
  );
});

test('numbers that JSON lacks survive, and a long text is kept once', () => {
  const long = 'long '.repeat(2000);
  const value = { numbers: [NaN, Infinity, -Infinity, 1.5], twice: [long, long] };
  const back = roundTrip(value);
  expect(back.value).toEqual(value);
  expect(back.texts.size).toBe(1);
});

test('an owner is alive until it lets go', () => {
  const home = tempFolder();
  const owner = becomeOwner(home);
  const orphaned = () => releaseOrphans(home, [{ owner: owner.id }], (id) => [id]);
  expect(orphaned()).toEqual([]);
  expect(orphaned()).toEqual([]);
  owner.release();
  expect(orphaned()).toEqual([owner.id]);
});

test('200 model calls with 1 kB replies take under 1 MB, and every prompt comes back', async () => {
  const random = seeded(1);
  const noise = () =>
    Array.from({ length: 1000 }, () => 'abcdefghijklmnopqrstuvwxyz   '[Math.floor(random() * 29)]).join('');
  const steps = inLine(...Array.from({ length: 200 }, (_, index) => llmStep(index + 1, `Go on, ${index}`)));
  const { app, chain, model } = await appWithChain(steps, { script: noise });
  const before = bytesUsed(app.library);
  const { summary } = await runToEnd(app, { chain });
  expect(bytesUsed(app.library) - before).toBeLessThan(1_000_000);

  const { view } = loadRun(app, summary.id);
  const prompts = [...view.effects.keys()].map((id) =>
    promptOf(view, id)
      .map(({ content }) => textOf(content))
      .join('\n'),
  );
  expect(prompts.map(sha256Of)).toEqual(model.requests.map(({ text }) => sha256Of(text)));
});

test('a second run on the same long file adds next to nothing', async () => {
  const random = seeded(2);
  const files = { 'long.txt': Array.from({ length: 40_000 }, () => random().toString(36)).join(' ') };
  const { app, chain } = await appWithChain([llmStep(1, 'Read it')], { files });
  await runToEnd(app, { chain });
  const before = bytesUsed(app.library);
  await runToEnd(app, { chain, input: 'Another task' });
  expect(bytesUsed(app.library) - before).toBeLessThan(30_000);
});

test('a run that cannot be stored stops, says so, and shows as interrupted', async () => {
  const write = typedStep(2, 'memory', { operation: 'write', memory_key: 'k', default_value: 1 });
  const { app, chain, model } = await appWithChain(
    inLine<any>(llmStep(1, 'First'), write, llmStep(3, 'Last')),
  );
  let id = '';
  model.script = () => {
    app.library.sqlite.pragma('query_only = on');
    return 'A reply.';
  };
  await expect(runToEnd(app, { chain }, { onStored: (stored) => (id = stored) })).rejects.toMatchObject({
    code: 'library-not-writable',
  });
  expect(model.requests).toHaveLength(1);

  app.library.sqlite.pragma('query_only = off');
  expect(loadRun(app, id).summary.status).toBe('interrupted');
  model.script = () => 'A reply.';
  expect((await runToEnd(app, { resume: id })).summary.status).toBe('succeeded');
});
