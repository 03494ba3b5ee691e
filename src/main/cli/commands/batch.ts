import { Option, type Command } from 'commander';
import type { BatchSource } from '../../app/batches/items.ts';
import { chainHelp } from '../chain-row.ts';
import type { Cli } from '../cli.ts';
import { examples, wholeNumber } from '../options.ts';
import { saveOutput } from '../save-output.ts';
import { interruption } from '../terminal/interrupt.ts';
import { runOptionsOf, withResumeOptions, withRunOptions, type RunFlags } from '../terminal/run-options.ts';

interface BatchFlags extends RunFlags {
  folder?: string;
  as?: string;
  csv?: string;
  column?: string;
  header: boolean;
  encoding?: string;
  concurrency?: number;
  out?: string;
}

function sourceOf({ folder, csv, column, header, encoding }: BatchFlags, command: Command): BatchSource {
  if (folder !== undefined) return { folder };
  if (csv !== undefined) return { table: { path: csv, encoding }, column, header };
  return command.error('error: give --folder or --csv to say what the batch runs over');
}

function withWorkOptions(command: Command): Command {
  return command
    .option('--concurrency <n>', 'how many runs go at once (default: 3)', wholeNumber(1))
    .option('--out <file>', 'write the table of answers to this CSV file');
}

function addStartCommands(batch: Command, cli: Cli): void {
  const start = batch
    .command('run', { isDefault: true })
    .description('start a batch (the default). A budget is for all its runs together')
    .argument('<chain>', chainHelp)
    .addOption(new Option('--folder <folder>', 'run once for each file in it').conflicts('csv'))
    .addOption(new Option('--as <name>', 'each file takes the place of this saved file').conflicts('csv'))
    .addOption(new Option('--csv <file>', 'run once for each row').conflicts(['input', 'inputFile']))
    .option('--column <name>', 'the heading, or number, of the column of tasks')
    .option('--no-header', 'the first row is already a task')
    .option('--encoding <name>', "the table's encoding, if it is guessed wrong");
  withRunOptions(withWorkOptions(start)).action(async (chain: string, flags: BatchFlags) => {
    const { as: standsFor, concurrency, out } = flags;
    const request = {
      chain,
      source: sourceOf(flags, start),
      options: await runOptionsOf(flags),
      standsFor,
      concurrency,
    };
    const signal = interruption();
    const { batchInTerminal } = await import('../terminal/batch-in-terminal.ts');
    await batchInTerminal(cli, request, { signal, out });
  });
  withResumeOptions(withWorkOptions(batch.command('resume <batch>')))
    .description('give every item that has not succeeded another turn')
    .action(async (id: string, flags: BatchFlags) => {
      const { budget, baseUrl, model, endpoint, toolFiles, answers, trust, force } =
        await runOptionsOf(flags);
      const changes = { budget, baseUrl, model, endpoint, toolFiles, answers, trust, force };
      const signal = interruption();
      const { resumeInTerminal } = await import('../terminal/batch-in-terminal.ts');
      await resumeInTerminal(
        cli,
        id,
        { ...changes, concurrency: flags.concurrency },
        { signal, out: flags.out },
      );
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
        'reprise batch "Contract review" --folder contracts/ --as contract.docx --out answers.csv',
        'reprise batch "Ticket triage" --csv tickets.csv --column Description --max-cost 2',
        'reprise batch resume 7c1e --max-cost 5',
      ),
    );
  addStartCommands(batch, cli);
  batch
    .command('list')
    .description('list batches, newest first')
    .option('--limit <n>', 'at most this many (default: 50)', wholeNumber(0))
    .action(async (flags: { limit?: number }) => {
      const { listBatches } = await import('../../app/batches/results.ts');
      const { batchJson, batchTable } = await import('../terminal/batch-in-terminal.ts');
      const batches = listBatches(await cli.app(), flags);
      if (batches.length === 0) cli.say('No batches yet.');
      cli.print(batches.map(batchJson), () => (batches.length > 0 ? batchTable(batches) : ''));
    });
  batch
    .command('show <batch>')
    .description("show a batch's items and their answers")
    .action(async (id: string) => {
      const { getBatch } = await import('../../app/batches/results.ts');
      const { printBatch } = await import('../terminal/batch-in-terminal.ts');
      const app = await cli.app();
      printBatch(cli, app, getBatch(app, id));
    });
  batch
    .command('export <batch>')
    .description('write the table of answers as CSV')
    .option('--out <file>', 'write to this file instead of standard output')
    .action(async (id: string, { out }: { out?: string }) => {
      const { batchCsv } = await import('../../app/batches/results.ts');
      const { text } = batchCsv(await cli.app(), id);
      if (out !== undefined) await saveOutput(cli, out, text);
      else if (cli.json) cli.print({ format: 'csv', text }, () => '');
      else cli.write(text);
    });
  batch
    .command('delete <batch>')
    .description('forget a batch; its runs stay')
    .action(async (id: string) => {
      const { deleteBatch } = await import('../../app/batches/results.ts');
      deleteBatch(await cli.app(), id);
      cli.print({ deleted: true }, () => 'The batch is deleted. Its runs stay in the history.');
    });
}
