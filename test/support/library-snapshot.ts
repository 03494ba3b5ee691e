import { reprise } from './cli.ts';

/** All that a library holds, as the command shows it. */
export async function snapshotOf(home: string) {
  const show = async (...args: string[]) => (await reprise([...args, '--json'], { home })).json();
  const each = (rows: { id: string }[], ...command: string[]) =>
    Promise.all(rows.map(({ id }) => show(...command, id)));
  const [chains, runs] = await Promise.all([show('list'), show('runs')]);
  const records = await each(runs, 'runs', 'show');
  return {
    chains,
    documents: await each(chains, 'export'),
    versions: await each(chains, 'versions'),
    runs,
    // That key describes the program which prints the record, not the library.
    records: records.map(({ runtime_info: _printer, ...record }) => record),
    batches: await show('batch', 'list'),
    bin: await show('bin'),
    endpoints: await show('models'),
  };
}
