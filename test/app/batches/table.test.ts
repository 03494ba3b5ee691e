import { read, utils } from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import { cpSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveVersion } from '../../../src/main/app/chains/index.ts';
import { addItems, updateItem } from '../../../src/main/library/runs/batches.ts';
import { packageFile } from '../../../src/main/package-files.ts';
import { columnsOf, fieldsOf, fieldsOfSchema } from '../../../src/main/text/fields.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { repriseInProcess } from '../../support/cli.ts';
import { pdfOf, scanOf } from '../../support/pdf.ts';
import { appWithChain, llmStep, runToEnd, typedStep } from '../../support/runs.ts';

const text = { type: 'string' };
const output_schema = {
  type: 'object',
  properties: {
    number: text,
    buyer: { type: 'object', properties: { name: text } },
    amount: { type: 'number' },
    signed: text,
    risks: { type: 'array' },
    status: text,
  },
};
const steps = [typedStep(1, 'structured_output', { input_source: '$outer_context', output_schema })];

/** In another order than the schema's. An amount of 13 is made up. */
function extraction({ text: prompt }: { text: string }) {
  const amount = Number(/costs (\d+)/.exec(prompt)?.[1] ?? 0);
  return JSON.stringify({
    status: '=1+1',
    amount: amount === 13 ? 999_999 : amount,
    risks: ['late', 'short'],
    signed: '01.03.2027',
    buyer: { name: 'Acme' },
    number: '00417',
  });
}
const contract = (amount: number) =>
  `No. 00417, signed 01.03.2027, 1+1 copies. Acme buys it, and it costs ${amount}.`;

async function contracts(files: Record<string, string | Uint8Array>) {
  const { app, chain, model } = await appWithChain(steps, { script: extraction });
  const folder = tempFolder(files);
  const command = (...args: string[]) => repriseInProcess(args, { home: app.home, env: model.env });
  const json = async (...args: string[]) => JSON.parse((await command(...args, '--json')).stdout);
  const batch = await json('batch', chain, '--folder', folder);
  const client = await clientOf(app);
  const rows = () => client.batches.rows({ id: batch.id, page: 0 });
  async function exported(name: string, ...flags: string[]) {
    const path = join(tempFolder(), name);
    await command('batch', 'export', batch.id, '--out', path, ...flags);
    return readFileSync(path);
  }
  return { app, chain, model, folder, command, json, batch, client, rows, exported };
}

test('each field has a column, in the schema’s order, and an item has its warnings', async () => {
  const { batch, exported } = await contracts({
    'a.txt': contract(25_000),
    'empty.txt': '',
    'z.bin': Buffer.alloc(500, 1),
  });
  expect(batch).toMatchObject({ version: 1, model: 'scripted' });
  expect(batch.items).toMatchObject([
    {
      fields: { 'buyer.name': 'Acme', amount: 25_000, risks: ['late', 'short'] },
      warnings: expect.any(Array),
    },
    { warnings: expect.arrayContaining([expect.stringContaining('empty.txt')]) },
    { status: 'refused', fields: null },
  ]);
  expect(batch.items[0].warnings.join()).not.toContain('.txt');

  const [header, first] = parse(await exported('table.csv'), { bom: true });
  expect(header!.join()).toBe(
    'file,status,answer,error,tokens,cost_usd,run,number,buyer.name,amount,signed,risks,answer.status',
  );
  expect(first!.slice(7)).toEqual(['00417', 'Acme', '25000', '01.03.2027', '["late","short"]', "'=1+1"]);
  expect((await exported('table.csv', '--language', 'ru')).toString()).toMatch(/refused,,"?[^\n]*[а-я]{5}/);

  const sheet = Object.values(
    read(await exported('table.xlsx', '--language', 'ru'), { cellDates: true, UTC: true }).Sheets,
  )[0]!;
  const [top, row, empty, refused] = utils.sheet_to_json<unknown[]>(sheet, { header: 1, UTC: true });
  expect(top).toEqual([
    'Файл',
    'number',
    'buyer.name',
    'amount',
    'signed',
    'risks',
    'status',
    'Состояние',
    'Примечание',
  ]);
  expect(row!.slice(0, 8)).toEqual([
    'a.txt',
    '00417',
    'Acme',
    25_000,
    new Date('2027-03-01'),
    'late\nshort',
    '=1+1',
    'Готово',
  ]);
  expect(sheet.G2).not.toHaveProperty('f');
  expect(empty![8]).toMatch(/нет текста|пуст/);
  expect(refused![8]).toMatch(/^[А-Я][а-я]+ /);
});

test('an update pays only for what is new or changed, and a correction waits for review when its file changes', async () => {
  const { batch, folder, model, json, client, rows, exported } = await contracts({
    'a.txt': contract(13),
    'b.txt': contract(200),
    'c.txt': contract(300),
  });
  const { id } = batch;
  await client.batches.markUnsourced({ id });
  expect((await rows()).map(({ unsourced }) => unsourced)).toEqual([['amount'], [], []]);
  const [a, b] = (await rows()).map(({ position, run }) => ({ id, position, run: run!.id, field: 'amount' }));
  const { claims } = await client.batches.sources(b!);
  expect(claims.find(({ field }) => field === 'buyer.name')!.sources).toMatchObject([
    { file: 'b.txt', text: 'Acme' },
  ]);
  await client.batches.correct({ ...a!, correction: { value: 13 } });
  await client.batches.correct({ ...b!, correction: { value: 201 } });

  utimesSync(join(folder, 'a.txt'), 1, 1);
  writeFileSync(join(folder, 'b.txt'), contract(250));
  rmSync(join(folder, 'c.txt'));
  writeFileSync(join(folder, 'd.txt'), contract(400));
  expect(await client.batches.changes({ id })).toMatchObject({
    added: ['d.txt'],
    changed: ['b.txt'],
    gone: ['c.txt'],
  });
  model.requests.length = 0;
  expect(await json('batch', 'update', id)).toMatchObject({
    status: 'succeeded',
    items: [
      { run_id: a!.run, fields: { amount: 999_999 }, corrections: { amount: 13 } },
      { fields: { amount: 250 }, corrections_to_review: { amount: 201 } },
      { gone: true, fields: { amount: 300 } },
      { label: 'd.txt', gone: false },
    ],
  });
  await expect(client.batches.correct({ ...b!, correction: { value: 1 } })).rejects.toThrow('run again');
  const table = parse<{ amount: string }>(await exported('table.csv'), { bom: true, columns: true });
  expect(table.map(({ amount }) => amount)).toEqual(['13', '250', '300', '400']);

  writeFileSync(join(folder, 'c.txt'), contract(300));
  expect((await json('batch', 'update', id)).items[2].gone).toBe(false);
  expect(model.requests).toHaveLength(2);
});

test('a batch is one entry of the history, stays finished when a run is binned, and can be run again', async () => {
  const { app, batch, chain, command, json, client } = await contracts({
    'a.txt': contract(1),
    'b.txt': contract(2),
  });
  const { id } = batch;
  expect((await client.runs.list({ foldsBatches: true })).runs).toMatchObject([{ foldedBatch: id }]);
  expect((await command('runs')).stdout).toMatch(/2 of 2 done/);
  expect(await json('runs')).toHaveLength(2);
  const found = await client.runs.list({ foldsBatches: true, search: 'Acme' });
  expect(found.runs.map(({ filesPreview }) => filesPreview).sort()).toEqual(['a.txt', 'b.txt']);

  const { pages } = await client.batches.get({ id });
  await client.housekeeping.delete({ runs: [batch.items[0].run_id] });
  expect(await json('batch', 'show', id)).toMatchObject({
    status: 'succeeded',
    items: [{ status: 'binned', answer: null }, { status: 'succeeded' }],
  });
  expect((await client.batches.get({ id })).pages).not.toEqual(pages);

  await saveVersion(app, chain, JSON.stringify({ steps: [llmStep(1, 'Edited')] }));
  expect(await json('batch', 'rerun', id, '--model', 'other')).toMatchObject({
    version: 2,
    model: 'other',
    counts: { succeeded: 2 },
  });
  expect(await json('batch', 'rerun', id, '--chain-version', '1')).toMatchObject({
    version: 1,
    model: 'scripted',
  });
  await client.batches.delete({ id });
  expect((await client.runs.list({ foldsBatches: true })).runs).toHaveLength(3);
});

test('a table’s columns give the named inputs, and a faulty value stops only its row', async () => {
  const runtime_input_schema = { properties: { city: text, days: { type: 'integer' } }, required: ['city'] };
  const { app, chain, model } = await appWithChain([llmStep(1, 'Plan')], { top: { runtime_input_schema } });
  const table = join(tempFolder({ 'trips.csv': 'City;Days\nOslo;many\nRiga;3\n' }), 'trips.csv');
  const { stdout } = await repriseInProcess(['batch', chain, '--csv', table, '--json'], {
    home: app.home,
    env: model.env,
  });
  expect(JSON.parse(stdout).items).toMatchObject([
    { status: 'refused' },
    { label: 'Riga, 3', status: 'succeeded' },
  ]);
  expect(model.requests.map((request) => request.text)).toEqual([expect.stringMatching(/Sum it up[^]*Riga/)]);
});

test('the scans of a folder are counted before anything runs', async () => {
  const scan = pdfOf([{ picture: scanOf(['One']) }, { picture: scanOf(['Two']) }]);
  const client = await clientOf(testApp());
  const source = { folder: tempFolder({ 'scan.pdf': scan, 'plain.txt': 'Text' }) };
  expect(await client.batches.scans({ source })).toEqual({ files: 1, pages: 2 });
});

test('a batch that the first release stored opens as a table, and as one entry of the history', async () => {
  const home = tempFolder();
  cpSync(packageFile('test', 'fixtures', 'libraries', 'format-3', 'library.db'), join(home, 'library.db'));
  const client = await clientOf(testApp({ home }));
  const [batch] = await client.batches.list({});
  const rows = await client.batches.rows({ id: batch!.id, page: 0 });
  expect(rows.map(({ answer }) => Boolean(answer))).toEqual(
    Array.from({ length: batch!.counts.all }, () => true),
  );
  const { runs } = await client.runs.list({ foldsBatches: true });
  expect(runs.filter(({ id }) => rows.some(({ run }) => run?.id === id))).toMatchObject([
    { foldedBatch: batch!.id },
  ]);
});

test('an update leaves alone a file that the first release ran under a sample’s name', async () => {
  const { app, chain, batch, json, model } = await contracts({ 'a.txt': contract(1) });
  const asSample = await runToEnd(app, {
    chain,
    files: [{ name: 'sample.txt', bytes: Buffer.from(contract(1)) }],
  });
  updateItem(app.library, { batchId: batch.id, position: 0 }, { runId: asSample.summary.id, readHash: null });
  expect((await json('batch', 'update', batch.id)).items).toMatchObject([{ run_id: asSample.summary.id }]);
  expect(model.requests).toHaveLength(2);
});

test('a long table comes in pages, of which only the changed one is asked for again, and is exported whole', async () => {
  const { app, batch, client } = await contracts({ 'a.txt': contract(1) });
  const { id } = batch;
  addItems(
    app.library,
    id,
    Array.from({ length: 600 }, (_, index) => ({ label: `${index}.txt`, given: '{}' })),
  );
  const { pages } = await client.batches.get({ id });
  await client.batches.correct({
    id,
    position: 0,
    run: batch.items[0].run_id,
    field: 'amount',
    correction: { value: 2 },
  });
  const after = (await client.batches.get({ id })).pages;
  expect(after.map(({ mark }, index) => mark === pages[index]!.mark)).toEqual([false, true, true]);
  const book = read(await (await client.batches.export({ id, format: 'xlsx', language: 'en' })).bytes());
  const rows = utils.sheet_to_json(Object.values(book.Sheets)[0]!);
  expect([rows.length, rows[0], rows[600]]).toMatchObject([
    601,
    { amount: 2 },
    { File: '599.txt', Status: 'Not started' },
  ]);
});

test('fields keep their order and their digits, whatever their names', () => {
  const fields = fieldsOf('{"b": 1, "2024": 40702810900000012345, "__proto__": {"x": 1}, "seller": null}')!;
  expect(fields).toEqual([
    ['b', 1],
    ['2024', '40702810900000012345'],
    ['__proto__.x', 1],
    ['seller', null],
  ]);
  const party = { properties: { name: text, parent: { $ref: '#/$defs/party' } } };
  const promised = fieldsOfSchema({
    $defs: { party },
    properties: { seller: { anyOf: [{ $ref: '#/$defs/party' }, { type: 'null' }] } },
  });
  expect(columnsOf(promised, [fields]).map(({ name }) => name)).toEqual([
    'seller.name',
    'seller.parent',
    'b',
    '2024',
    '__proto__.x',
  ]);
  expect(fieldsOf('[1]')).toBeUndefined();
});
