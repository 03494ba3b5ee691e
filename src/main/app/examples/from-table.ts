// An example for each row of a table. Either all its rows are added, or none.
import { objectOrEmpty } from '../../chain/care.ts';
import type { Chain } from '../../chain/chain.ts';
import type { JsonObject } from '../../chain/json.ts';
import type { MatchWay } from '../../chain/match-ways.ts';
import { traitsOf } from '../../engine/registry.ts';
import type { ExampleContent } from '../../library/examples/example.ts';
import { causeOf, RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { fieldsOfSchema, type SchemaField } from '../../text/fields.ts';
import { labelOfKey } from '../../text/structured.ts';
import type { App } from '../app.ts';
import { columnAmong, taskColumn, taskHeadings, type TableChoice } from '../batches/read-table.ts';
import { readTable, type TableFile } from '../batches/table-file.ts';
import { getChain } from '../chains/index.ts';
import type { GivenFile } from '../files/index.ts';
import { inputColumns, valuesInRow } from '../preflight/named-inputs.ts';
import { addContents, contentFor, type Added } from './manage.ts';

export interface ExampleTable extends Omit<TableChoice, 'header'> {
  table: GivenFile;
  /** For every row. */
  runtimeInput?: JsonObject;
  match?: MatchWay;
}

const expectedHeadings = ['expected', 'ожидается', 'expected answer', 'ожидаемый ответ'];

/** Empty unless the last step is held to a schema. */
function promisedBy({ steps }: Chain): SchemaField[] {
  const last = steps.at(-1);
  const key = last && traitsOf(last)?.dataSchemaIn;
  return key ? fieldsOfSchema(objectOrEmpty(last.json.step_config)[key]) : [];
}

/** Where the chain does not say what its fields are, each free column is one. */
function fieldColumns(
  chain: Chain,
  header: readonly string[],
  taken: readonly unknown[],
): [string, number][] {
  const free = header.map((cell, index) => (taken.includes(index) ? '' : cell));
  const promised = promisedBy(chain);
  if (promised.length === 0) return free.flatMap((name, index) => (name ? [[name, index]] : []));
  return promised
    .map(({ name, title = name }): [string, number] => [
      name,
      columnAmong(free, [name, title, labelOfKey(name)]),
    ])
    .filter(([, index]) => index >= 0);
}

/** An empty cell expects nothing. Where semicolons part the cells, the comma of `1,500` is a decimal one. */
function expectedFields(fields: [string, number][], cells: string[], { separator }: TableFile): string {
  const entries = fields.flatMap(([name, column]) => {
    const cell = cells[column]?.trim();
    if (!cell) return [];
    return [
      [name, separator === ';' && /^-?\d{1,3},\d{3}$/.test(cell) ? Number(cell.replace(',', '.')) : cell],
    ];
  });
  return entries.length > 0 ? JSON.stringify(Object.fromEntries(entries), null, 2) : '';
}

export async function addExamplesFromTable(
  app: App,
  chainId: string,
  { table: file, runtimeInput, match, ...choice }: ExampleTable,
): Promise<{ added: Added; warnings: Message[] }> {
  const saved = getChain(app, chainId);
  const wanted = [...(choice.column === undefined ? taskHeadings : [choice.column]), ...expectedHeadings];
  const table = await readTable(file, choice, wanted);
  const { header, rows } = table;
  const columns = header.join(', ');
  if (rows.length === 0) throw new RepriseError('batch-no-rows');

  const inputs = inputColumns(saved.document, header, runtimeInput);
  const ofInputs = Object.values(inputs);
  const found = taskColumn(table, choice);
  const task = choice.column === undefined && ofInputs.includes(found ?? -1) ? undefined : found;
  if (task === undefined && (ofInputs.length === 0 || choice.column !== undefined))
    throw new RepriseError('example-tasks-missing', { columns });
  const expected = columnAmong(header, expectedHeadings);
  const fields = expected < 0 ? fieldColumns(saved.chain, header, [task, ...ofInputs]) : [];
  if (expected < 0 && fields.length === 0) throw new RepriseError('example-column-missing', { columns });

  const contents: ExampleContent[] = [];
  for (const { number, cells } of rows) {
    const input = task === undefined ? undefined : (cells[task]?.trim() ?? '');
    try {
      if (input === '' && ofInputs.length === 0) throw new RepriseError('example-task-empty');
      contents.push(
        await contentFor(saved, {
          input,
          runtimeInput: { ...runtimeInput, ...valuesInRow(inputs, cells) },
          expected: expected < 0 ? expectedFields(fields, cells, table) : (cells[expected] ?? ''),
          match,
        }),
      );
    } catch (error) {
      throw error instanceof RepriseError
        ? new RepriseError('example-row-invalid', { row: number, ...causeOf(error) })
        : error;
    }
  }
  const used = [task, expected, ...ofInputs, ...fields.map(([, column]) => column)];
  const unused = header.filter((name, index) => name && !used.includes(index));
  const leftOut =
    unused.length > 0 ? [message('example-columns-unused', { columns: unused.join(', ') })] : [];
  return { added: await addContents(app, chainId, contents), warnings: [...table.warnings, ...leftOut] };
}
