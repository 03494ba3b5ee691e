import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { savedRun } from '../../../src/main/api.ts';
import { askAboutRun, type ReplyPiece } from '../../../src/main/app/answers/ask.ts';
import { sourcesIn } from '../../../src/main/app/answers/sources.ts';
import { annotateRun, listRuns } from '../../../src/main/app/history/list.ts';
import { loadRun } from '../../../src/main/app/history/load.ts';
import { changeRecord } from '../../../src/main/app/models/facts.ts';
import { exportRun } from '../../../src/main/app/runs/export.ts';
import { tempFolder } from '../../support/app.ts';
import { bundleOf } from '../../support/bulk.ts';
import { repriseInProcess } from '../../support/cli.ts';
import { pdfOf, print } from '../../support/pdf.ts';
import { appWithChain, inLine, llmStep, runToEnd, started } from '../../support/runs.ts';
import { stall } from '../../support/scripted-model.ts';

const answer = 'Flour cost 48,213 pounds, and yeast 9,999 pounds.';
const filler = Array.from({ length: 12 }, (_, line) =>
  print(20, 60 + 15 * line, 'The ovens were swept and the shelves were stocked as usual.'),
);
const facts = { 2: 'Flour cost 48,213 pounds.', 17: 'The vans are insured for 73,904 pounds.' };
const report = pdfOf(
  Array.from({ length: 30 }, (_, index) => ({
    draws: print(20, 30, facts[index + 1] ?? 'Notes') + filler.join(''),
  })),
);

async function finishedRun(choices = {}) {
  const world = await appWithChain(inLine(llmStep(1, 'Read'), llmStep(2, 'Conclude')), {
    script: ({ text }) => (text.includes('Conclude') ? answer : 'An early result.'),
  });
  changeRecord(world.app, world.model.url, 'scripted', { price: { input: 1, output: 2 } });
  const run = await runToEnd(world.app, {
    chain: world.chain,
    files: [{ name: 'report.pdf', bytes: report }],
    ...choices,
  });
  world.model.requests.length = 0;
  world.model.script = () => 'They are insured for 73,904 pounds.';
  const cli = (...args: string[]) => repriseInProcess(args, { home: world.app.home, env: world.model.env });
  const ask = (question: string, watch = {}) =>
    askAboutRun(world.app, { run: run.summary.id, question }, watch);
  return { ...world, run, id: run.summary.id, cli, ask };
}

describe('sources', () => {
  test('the command and the API give the same claims, and call no model', async () => {
    const { app, id, cli, model } = await finishedRun();
    const claims = (await cli('runs', 'sources', id, '--json')).json();
    expect(claims).toEqual([
      {
        text: '48,213',
        start: 11,
        end: 17,
        state: 'found',
        sources: [{ file: 'report.pdf', page: 2, text: facts[2] }],
      },
      { text: '9,999', start: 36, end: 41, state: 'absent', sources: [] },
    ]);
    expect(await savedRun(id, app).sources()).toEqual(claims);
    expect((await cli('runs', 'sources', id)).stderr).toContain(
      '1 of 2 found in the files or the task. Not found: 9,999.',
    );
    expect(model.requests).toEqual([]);
  });

  test('a round figure among other words is absent, but can be looked at', async () => {
    const files = [
      { name: 'lease.txt', bytes: Buffer.from('Арендатор вносит обеспечительный платёж 770 000 рублей.') },
    ];
    const { app, run } = await finishedRun({ files });
    const [there, nowhere] = await sourcesIn(app, run.setup, 'Залог 770 000 рублей. Штраф 780 000 рублей.');
    expect(there).toMatchObject({ state: 'absent', sources: [], lookalikes: [{ file: 'lease.txt' }] });
    expect(nowhere).not.toHaveProperty('lookalikes');
  });

  test('a run that was stored without places gets its pages from its copy of the file', async () => {
    const { app, run } = await finishedRun();
    const files = run.setup.inputs.files.map(({ name, text }) => ({ name, text }));
    const [claim] = await sourcesIn(app, { ...run.setup, inputs: { ...run.setup.inputs, files } }, answer);
    expect(claim!.sources[0]).toMatchObject({ file: 'report.pdf', page: 2 });
  });
});

describe('a follow-up question', () => {
  test('is streamed, sees the run and earlier questions, and is kept, found and counted', async () => {
    const { app, id, run, model, ask } = await finishedRun();
    model.script = () => ({ stream: ['For ', '73,904.'] });
    const pieces: ReplyPiece[] = [];
    const first = await ask('Are the vans covered?', { onProgress: (piece) => pieces.push(piece) });
    const second = await ask('Surely?');
    expect(pieces).toEqual([
      { text: 'For ', isFirst: true },
      { text: '73,904.', isFirst: false },
    ]);
    for (const part of [
      'Sum it up',
      'An early result.',
      answer,
      facts[17],
      'Are the vans covered?',
      'For 73,904.',
    ])
      expect(model.requests[1]!.text).toContain(part);

    annotateRun(app, id, 'A note rewrites what is searched.');
    const [found] = listRuns(app, { search: 'covered' }).runs;
    expect(found).toMatchObject({
      id,
      status: 'succeeded',
      tokens: run.summary.tokens! + first.tokens! + second.tokens!,
    });
    expect(found!.cost).toBeCloseTo(run.summary.cost! + first.cost! + second.cost!, 9);
    expect(loadRun(app, id)).toMatchObject({
      answer,
      followUps: [{ passages: null }, { question: 'Surely?' }],
    });
  });

  test('is given passages where the files do not fit, and says so', async () => {
    const { app, id, model, cli } = await finishedRun();
    changeRecord(app, model.url, 'scripted', { window: 2000 });
    const { stdout, stderr } = await cli('runs', 'ask', id, 'What insurance do the vans have?');
    expect(stdout).toBe('They are insured for 73,904 pounds.\n');
    expect(stderr).toMatch(/only passages of report.pdf, from pages .*17.*\n1 of 1 found/);
    expect(model.requests[0]!.text).toContain(facts[17]);
    expect(model.requests[0]!.text.length / 4).toBeLessThan(1500);
  });

  test('is halved and asked again if the server finds it too long', async () => {
    const { model, ask } = await finishedRun();
    const tooLong = { status: 400, message: "This model's maximum context length is 1000 tokens." };
    model.script = ({ text }) => (text.length > 4000 ? tooLong : 'Yes.');
    expect(await ask('Are the vans insured?')).toMatchObject({
      answer: 'Yes.',
      passages: [{ name: 'report.pdf' }],
    });
    expect(model.requests.at(-1)!.text).toContain(facts[17]);
    model.script = () => tooLong;
    await expect(ask('Surely?')).rejects.toMatchObject({ code: 'question-too-long' });
  });

  test('leaves nothing behind if it fails, passes its budget or is cancelled', async () => {
    const { app, id, model, cli, ask, run } = await finishedRun();
    expect(await cli('runs', 'ask', id, 'Why?', '--max-tokens-total', '50')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('budget'),
    });
    expect(model.requests).toEqual([]);
    model.script = () => ({ status: 403, message: 'No entry' });
    expect(await cli('runs', 'ask', id, 'Why?')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('No entry'),
    });
    const stopper = new AbortController();
    model.script = () => (stopper.abort(), stall());
    await expect(ask('Why?', { signal: stopper.signal })).rejects.toMatchObject({
      code: 'question-cancelled',
    });
    await expect(ask(' ')).rejects.toMatchObject({ code: 'question-empty' });
    expect(loadRun(app, id)).toMatchObject({ summary: run.summary, followUps: [] });
  });

  test('is counted, though not kept, if it is stopped in the middle of its reply', async () => {
    const { app, id, model, ask, run } = await finishedRun();
    const stopper = new AbortController();
    async function* stream() {
      yield 'The vans';
      await stall();
    }
    model.script = () => ({ stream: stream() });
    const asking = ask('Covered?', { signal: stopper.signal, onProgress: () => stopper.abort() });
    await expect(asking).rejects.toMatchObject({ code: 'question-cancelled' });
    const { summary, followUps } = loadRun(app, id);
    const paid = summary.tokens! - run.summary.tokens!;
    expect(paid).toBeGreaterThan(model.requests[0]!.text.length / 6);
    expect(summary.cost! - run.summary.cost!).toBeGreaterThan(paid / 1e6);
    expect(followUps).toEqual([]);
    expect(listRuns(app, { search: 'covered' }).runs).toEqual([]);
  });

  test('is shown no page that the run left out, whole or in passages, and says so', async () => {
    const { app, id, model, cli } = await finishedRun({ pages: { 'report.pdf': '1-16' } });
    const ask = () => cli('runs', 'ask', id, 'Are the vans insured, and what did flour cost?');
    expect((await ask()).stderr).toContain('chosen pages of report.pdf: 1-16');
    changeRecord(app, model.url, 'scripted', { window: 2000 });
    expect((await ask()).stderr).toContain('only passages');
    expect(model.requests.map(({ text }) => [text.includes(facts[2]), text.includes(facts[17])])).toEqual([
      [true, false],
      [true, false],
    ]);
  });

  test('waits for the run to end', async () => {
    const { app, chain } = await appWithChain([llmStep(1, 'Read')], { script: stall });
    const { id } = await started(app, { chain });
    await expect(askAboutRun(app, { run: id, question: 'Why?' })).rejects.toMatchObject({
      code: 'run-still-going',
    });
  });

  test('travels in a record and in a bundle', async () => {
    const { app, chain, id, cli, ask } = await finishedRun();
    await ask('Are the vans covered?');
    const record = await cli('runs', 'export', id);
    const archive = await bundleOf(app, chain, { withRuns: true });
    const folder = tempFolder({ 'run.json': record.stdout, 'all.tar.gz': await archive.bytes() });
    for (const name of ['run.json', 'all.tar.gz']) {
      const home = tempFolder();
      const there = async (...args: string[]) =>
        (await repriseInProcess([...args, '--json'], { home })).json();
      await there('import', join(folder, name));
      expect(await there('runs', '--search', 'covered')).toMatchObject([{ id }]);
      expect((await there('runs', 'show', id)).reprise.questions).toEqual(record.json().reprise.questions);
    }
  });
});

test('an answer from some pages says so wherever it is handed on', async () => {
  const { app, id, cli, folder } = await finishedRun({ pages: { 'report.pdf': '1-3,9' } });
  const out = join(folder, 'answer.docx');
  await cli('runs', 'export', id, '--out', out);
  const said = 'Only these pages were read: report.pdf (1-3,9)';
  expect((await cli('extract', out)).stdout).toContain(said);
  expect((await cli('runs', 'export', id, '--format', 'html')).stdout).toContain(said);
  expect((await exportRun(loadRun(app, id), 'docx')).name).toBe('Digest - report.docx');
});

test('the answer is saved for Word by the name of the file, which it needs', async () => {
  const { id, cli, folder } = await finishedRun();
  const out = join(folder, 'answer.docx');
  await cli('runs', 'export', id, '--out', out, '--language', 'ru');
  expect(readFileSync(out).subarray(0, 2).toString()).toBe('PK');
  expect((await cli('extract', out)).stdout).toMatch(
    /^Flour cost 48,213.*Digest · .* г\. · Файлы: report\.pdf\s*$/s,
  );
  expect(await cli('runs', 'export', id, '--format', 'xlsx')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('--out'),
  });
});
