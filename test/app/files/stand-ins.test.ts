import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planBatch } from '../../../src/main/app/batches/plan.ts';
import { errorOfItem } from '../../../src/main/app/batches/results.ts';
import { startBatch } from '../../../src/main/app/batches/start.ts';
import { importAll } from '../../../src/main/app/exchange/import/index.ts';
import { listRuns } from '../../../src/main/app/history/list.ts';
import { loadRun } from '../../../src/main/app/history/load.ts';
import { preflight } from '../../../src/main/app/preflight/index.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { bundleOf } from '../../support/bulk.ts';
import { reprise, repriseInProcess } from '../../support/cli.ts';
import { appWithChain, llmStep, runToEnd, typedStep } from '../../support/runs.ts';

const page = '<html><body><p>June was <b>brisk</b></p></body></html>';
const binaryData = Buffer.from(Array.from({ length: 600 }, (_, index) => index % 7));
const reading = (number: number, name: string) =>
  typedStep(number, 'transform', { transform_type: 'extract', input_key: `$memory.input.${name}` });
const sample = { files: { 'report.txt': 'May was slow' } };

test('a stand-in keeps its own name and kind in prompts, search and a rerun', async () => {
  const { app, chain, model } = await appWithChain([llmStep(1, 'Read')], sample);
  const path = join(tempFolder({ 'june.html': page }), 'june.html');
  const run = await repriseInProcess(['run', chain, '--file-as', `report.txt=${path}`], {
    home: app.home,
    env: model.env,
  });
  expect(run.code).toBe(0);
  expect(model.requests[0]!.text).toMatch(/june\.html.*June was brisk/s);
  expect(model.requests[0]!.text).not.toMatch(/report\.txt|May was|<b>/);

  const [found] = listRuns(app, { search: 'june.html' }).runs;
  const names = [{ name: 'june.html', standsFor: 'report.txt', kind: 'html' }];
  expect(loadRun(app, found!.id).setup.files).toMatchObject(names);
  writeFileSync(path, page.replace('brisk', 'calm'));
  for (const request of [{ latest: true }, { files: [{ path }] }]) {
    expect((await runToEnd(app, { rerun: found!.id, ...request })).setup.files).toMatchObject(names);
    expect(model.requests.at(-1)!.text).toContain('June was calm');
  }
});

test('a batch’s file is read by the sample’s name, and blamed by its own', async () => {
  const { app, chain } = await appWithChain([reading(1, 'report.txt')], sample);
  const folder = tempFolder({ 'a.bin': binaryData, 'b.txt': 'June' });
  const plan = await planBatch(app, { chain, source: { folder }, standsFor: 'report.txt' }, {});
  expect(plan.preview.ok).toBe(true);
  const [refused, done] = (await startBatch(app, plan).ended).items;
  expect(errorOfItem(refused!)).toContain('a.bin');
  expect(errorOfItem(refused!)).not.toContain('report.txt');
  expect(loadRun(app, done!.run!.id).answer).toBe('June');
});

test('stand-ins of one name are told apart, and displace only what they stand for', async () => {
  const files = { 'old.txt': '', 'new.txt': '', 'rules.txt': 'Rules' };
  const { app, chain } = await appWithChain([reading(1, 'rules.txt')], { files });
  const given = ['old.txt', 'new.txt'].map((standsFor) => ({
    name: 'rules.txt',
    bytes: Buffer.from(standsFor),
    standsFor,
  }));
  const report = await preflight(app, { chain, files: given });
  expect(report.files.map(({ name }) => name)).toEqual([
    'rules.txt',
    'rules (old.txt).txt',
    'rules (new.txt).txt',
  ]);
  expect((await runToEnd(app, { chain, files: given })).answer).toBe('Rules');
});

test('a file that is replaced for good by another kind is read and saved as that kind, in a bundle too', async () => {
  const { app, chain, model } = await appWithChain([llmStep(1, 'Read')], sample);
  const [client, file] = [await clientOf(app), { chainId: chain, name: 'report.txt' }];
  await client.files.relink({ ...file, to: { file: new File([page], 'june.html') } });
  expect((await client.files.download(file)).name).toBe('june.html');

  const archive = await bundleOf(app, chain);
  const other = testApp({ env: model.env });
  const { chains } = await importAll(other, {
    uploads: [{ name: 'a.tar.gz', bytes: await archive.bytes() }],
  });
  const { setup } = await runToEnd(other, { chain: chains[0]!.id });
  expect(setup.files).toMatchObject([{ name: 'june.html', standsFor: 'report.txt', kind: 'html' }]);
});

test('the task may come from standard input, and a task file that is refused is named', async () => {
  const { app, chain, model } = await appWithChain([llmStep(1, 'Read')]);
  const options = { home: app.home, env: model.env };
  const { code } = await reprise(['run', chain, '--input-file', '-'], {
    ...options,
    input: '\uFEFFСравни\nсроки',
  });
  expect([code, model.requests[0]!.text]).toEqual([0, expect.stringContaining('Сравни\nсроки')]);
  const binary = join(tempFolder({ 'task.bin': binaryData }), 'task.bin');
  expect((await repriseInProcess(['run', chain, '--input-file', binary], options)).stderr).toContain(
    'task.bin',
  );
});
