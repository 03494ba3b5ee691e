import { openApp } from '../../src/main/app/app.ts';
import { clientOf } from './app.ts';
import { repriseInProcess } from './cli.ts';

async function shownByTheWindowAlone(home: string, chains: { id: string }[]) {
  const app = openApp({ home });
  const { examples, unsaved } = await clientOf(app);
  const shown = {
    tests: await Promise.all(chains.map(({ id }) => examples.tests({ chainId: id, limit: 10 }))),
    unsaved: await unsaved.list({ screen: 'editor', chainId: null }),
  };
  await app.close();
  return JSON.parse(JSON.stringify(shown));
}

/** All that a library holds, as the command and the window show it. */
export async function snapshotOf(home: string) {
  const show = async (...args: string[]) => (await repriseInProcess([...args, '--json'], { home })).json();
  const each = (rows: { id: string }[], ...command: string[]) =>
    Promise.all(rows.map(({ id }) => show(...command, id)));
  const [chains, runs, batches] = await Promise.all([show('list'), show('runs'), show('batch', 'list')]);
  const records = await each(runs, 'runs', 'show');
  return {
    chains,
    documents: await each(chains, 'export'),
    versions: await each(chains, 'versions'),
    runs,
    // That key describes the program which prints the record, not the library.
    records: records.map(({ runtime_info: _printer, ...record }) => record),
    batches,
    tables: await each(batches, 'batch', 'show'),
    examples: await each(chains, 'examples'),
    bin: await show('bin'),
    endpoints: await show('models'),
    ...(await shownByTheWindowAlone(home, chains)),
  };
}
