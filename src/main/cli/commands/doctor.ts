import type { Command } from 'commander';
import type { Checkup } from '../../app/housekeeping/doctor.ts';
import { messageOf } from '../../messages/errors/index.ts';
import type { Cli } from '../cli.ts';
import { table } from '../text.ts';

interface Row {
  name: string;
  state: Checkup['state'];
  detail: string;
}

const rowOf = ({ name, state, detail }: Checkup): Row => ({
  name,
  state,
  detail: detail.terminal ?? detail.en,
});

async function runChecks(cli: Cli): Promise<Row[]> {
  const { checkSetUp } = await import('../../app/housekeeping/doctor.ts');
  return cli.app().then(
    async (app) => (await checkSetUp(app)).map(rowOf),
    (error: unknown) => [{ name: 'library', state: 'problem', detail: messageOf(error) }],
  );
}

export function addDoctorCommands(program: Command, cli: Cli): void {
  program
    .command('doctor')
    .description('check the library, the model server, the key store and the programs that chains use')
    .action(async () => {
      const node: Row = {
        name: 'node',
        state: 'ok',
        detail: `${process.version} at ${process.execPath}`,
      };
      const checks = [node, ...(await runChecks(cli))];
      const ok = checks.every(({ state }) => state !== 'problem');
      if (!ok) cli.outcome = 'failed';
      cli.print({ ok, checks }, () =>
        table(
          ['CHECK', 'STATE', 'DETAIL'],
          checks.map(({ name, state, detail }) => [name, state, detail]),
        ),
      );
    });
}
