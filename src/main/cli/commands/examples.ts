import { Option, type Command } from 'commander';
import { matchWays } from '../../chain/match-ways.ts';
import type { ExampleFlags, TestFlags } from '../actions/examples.ts';
import { chainHelp } from '../chain-row.ts';
import type { Cli } from '../cli.ts';
import { examples, wholeNumber } from '../options.ts';
import { interruption } from '../terminal/interrupt.ts';
import { withRunOptions, withTaskOptions } from '../terminal/run-options.ts';

const actions = (): Promise<typeof import('../actions/examples.ts')> => import('../actions/examples.ts');

function addAddCommand(parent: Command, cli: Cli): void {
  const ofOneExample = ['input', 'inputFile', 'file', 'fileAs'];
  const add = parent
    .command('add')
    .description('add an example by hand, from a run, or from each row of a table')
    .argument('<chain>', chainHelp)
    .option('--expected <text>', 'what the answer should be')
    .addOption(
      new Option('--match <way>', 'how it is judged (default: by what is expected)').choices(matchWays),
    )
    .addOption(
      new Option('--run <run>', "keep a run's inputs, and expect its answer").conflicts([
        ...ofOneExample,
        'set',
        'inputJson',
      ]),
    )
    .addOption(
      new Option('--csv <file>', 'a table with a column "expected", or one for each field').conflicts([
        ...ofOneExample,
        'run',
        'expected',
      ]),
    )
    .option('--column <name>', "the heading, or number, of the table's column of tasks")
    .option('--sheet <name>', 'the sheet of a workbook')
    .option('--encoding <name>', "the table's encoding, if it is guessed wrong");
  withTaskOptions(add).action(async (chain: string, flags: ExampleFlags) => {
    if ((flags.expected ?? flags.run ?? flags.csv) === undefined)
      add.error('error: give --expected, --run or --csv');
    await (await actions()).add(cli, chain, flags);
  });
}

function addTestCommand(program: Command, cli: Cli): void {
  const test = program
    .command('test')
    .summary('run a chain on all its examples, and score it')
    .description(
      'Run every example and judge its answer. Exits with 0 only if all pass. A budget is for them all together.',
    )
    .argument('<chain>', chainHelp)
    .option('--chain-version <n>', 'the version to test (default: the newest)', wholeNumber(1))
    .option('--against <test>', "the test to compare with (default: the chain's last)")
    .option(
      '--judge-model <name>',
      "the model that judges long answers, on the same server (default: the test's)",
    )
    .option('--concurrency <n>', 'how many runs go at once (default: 3)', wholeNumber(1));
  withRunOptions(test)
    .addHelpText('after', examples('reprise test "Contract review" --model qwen3 --max-cost 1'))
    .action(async (chain: string, flags: TestFlags) => {
      if ((flags.input ?? flags.inputFile) !== undefined)
        test.error('error: each example has its own task, so a test takes none');
      const signal = interruption();
      await (await actions()).test(cli, chain, flags, signal);
    });
}

export function addExamplesCommands(program: Command, cli: Cli): void {
  const parent = program
    .command('examples')
    .description("list, add and remove a chain's examples: tasks with the answers that they should get")
    .addHelpText(
      'after',
      examples(
        'reprise examples add "Contract review" --run 7c1e',
        'reprise examples add "Ticket triage" --input "The invoice is wrong" --expected billing',
        'reprise examples "Ticket triage"',
      ),
    );
  parent
    .command('list', { isDefault: true })
    .description('list them (the default)')
    .argument('<chain>', chainHelp)
    .action(async (chain: string) => (await actions()).list(cli, chain));
  addAddCommand(parent, cli);
  parent
    .command('remove')
    .description('remove an example')
    .argument('<chain>', chainHelp)
    .argument('<id>', "the example's id, or the start of it")
    .action(async (chain: string, id: string) => (await actions()).remove(cli, chain, id));
  addTestCommand(program, cli);
}
