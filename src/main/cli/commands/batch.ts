import { Option, type Command } from 'commander';
import type { BatchSource } from '../../app/batches/items.ts';
import { readingWays } from '../../log/events.ts';
import { languages } from '../../messages/wording.ts';
import type { BatchFlags, ExportFlags } from '../actions/batch.ts';
import { chainHelp } from '../chain-row.ts';
import type { Cli } from '../cli.ts';
import { examples, wholeNumber } from '../options.ts';
import { interruption } from '../terminal/interrupt.ts';
import { withResumeOptions, withRunOptions } from '../terminal/run-options.ts';

const actions = (): Promise<typeof import('../actions/batch.ts')> => import('../actions/batch.ts');

function sourceOf(
  { folder, csv, column, header, sheet, encoding }: BatchFlags,
  command: Command,
): BatchSource {
  if (folder !== undefined) return { folder };
  if (csv !== undefined) return { table: { path: csv, encoding }, column, header, sheet };
  return command.error('error: give --folder or --csv to say what the batch runs over');
}

const withVersion = (command: Command): Command =>
  command.option('--chain-version <n>', 'a saved version of the chain (default: the newest)', wholeNumber(1));

function withWorkOptions(command: Command): Command {
  return command
    .option('--concurrency <n>', 'how many runs go at once (default: 3)', wholeNumber(1))
    .option('--out <file>', 'write the table of answers to this .xlsx or .csv file');
}

function addStartCommands(batch: Command, cli: Cli): void {
  const start = batch
    .command('run', { isDefault: true })
    .description('start a batch (the default). A budget is for all its runs together')
    .argument('<chain>', chainHelp)
    .addOption(new Option('--folder <folder>', 'run once for each file in it').conflicts('csv'))
    .addOption(new Option('--as <name>', 'each file takes the place of this saved file').conflicts('csv'))
    .addOption(
      new Option(
        '--csv <file>',
        'run once for each row of a CSV file, or of an .xlsx or .ods sheet',
      ).conflicts(['input', 'inputFile']),
    )
    .option('--column <name>', 'the heading, or number, of the column of tasks')
    .option('--sheet <name>', "the workbook's sheet")
    .option('--no-header', 'the first row is already a task')
    .option('--encoding <name>', "the table's encoding, if it is guessed wrong");
  withRunOptions(withWorkOptions(withVersion(start))).action(async (chain: string, flags: BatchFlags) => {
    const source = sourceOf(flags, start);
    const signal = interruption();
    await (await actions()).start(cli, { chain, source }, flags, signal);
  });
  const goingOn = (usage: string): Command =>
    withResumeOptions(
      withWorkOptions(batch.command(usage)).addOption(
        new Option('--reading <way>', 'how to read files that do not fit the model').choices(readingWays),
      ),
    );
  const commands = {
    resume: goingOn('resume <batch>').description('give every item that has not succeeded another turn'),
    update: goingOn('update <batch>').description(
      "run the files of the batch's folder that are new or have changed",
    ),
    rerun: withRunOptions(withWorkOptions(withVersion(batch.command('rerun <batch>')))).description(
      'start a new batch over the same folder or rows',
    ),
  };
  for (const name of ['resume', 'update', 'rerun'] as const)
    commands[name].action(async (id: string, flags: BatchFlags) => {
      const signal = interruption();
      await (await actions())[name](cli, id, flags, signal);
    });
}

export function addBatchCommands(program: Command, cli: Cli): void {
  const batch = program
    .command('batch')
    .summary('run a chain once for each file of a folder, or each row of a table')
    .description('Many runs of one chain. "reprise batch run --help" has the options for starting them.')
    .addHelpText(
      'after',
      examples(
        'reprise batch "Contract review" --folder contracts/ --as contract.docx --out answers.xlsx',
        'reprise batch "Ticket triage" --csv tickets.csv --column Description --max-cost 2',
        'reprise batch update 7c1e',
        'reprise batch resume 7c1e --max-cost 5',
      ),
    );
  addStartCommands(batch, cli);
  batch
    .command('list')
    .description('list batches, newest first')
    .option('--limit <n>', 'at most this many (default: 50)', wholeNumber(0))
    .action(async (flags: { limit?: number }) => (await actions()).list(cli, flags));
  batch
    .command('show <batch>')
    .description("show a batch's items and their answers")
    .action(async (id: string) => (await actions()).show(cli, id));
  batch
    .command('export <batch>')
    .description('write the table of answers, as CSV or for Excel')
    .option('--out <file>', 'write to this .xlsx or .csv file instead of standard output')
    .addOption(
      new Option('--language <code>', 'of statuses and remarks (default: as in Settings)').choices(languages),
    )
    .action(async (id: string, flags: ExportFlags) => (await actions()).exportTable(cli, id, flags));
  batch
    .command('cancel <batch>')
    .description('stop a batch, whichever process runs it')
    .action(async (id: string) => (await actions()).cancel(cli, id));
  batch
    .command('delete <batch>')
    .description('forget a batch; its runs stay')
    .action(async (id: string) => (await actions()).remove(cli, id));
}
