import type { Command } from 'commander';
import type { RunChoices, RunRequest } from '../../app/preflight/index.ts';
import { chainHelp } from '../chain-row.ts';
import type { Cli } from '../cli.ts';
import { examples } from '../options.ts';
import { interruption } from '../terminal/interrupt.ts';
import { withRunOptions, type RunFlags } from '../terminal/run-options.ts';

/** The action of every command that runs a chain. */
export async function runWith(
  cli: Cli,
  flags: RunFlags,
  requestOf: (options: RunChoices) => RunRequest,
): Promise<void> {
  const signal = interruption();
  const { runInTerminal } = await import('../terminal/run-in-terminal.ts');
  await runInTerminal(cli, flags, requestOf, signal);
}

export function addRunCommands(program: Command, cli: Cli): void {
  withRunOptions(program.command('run'))
    .summary('run a chain on its saved task and files')
    .description('Check a chain, run it and store the run. Prints the answer, or with --json the RunRecord.')
    .argument('<chain>', chainHelp)
    .addHelpText(
      'after',
      examples(
        'reprise run "Quarterly summariser"',
        'reprise run chain.json --input "Summarise this" --file q4.pdf --max-cost 0.50',
      ),
    )
    .action((chain: string, flags: RunFlags) => runWith(cli, flags, (options) => ({ ...options, chain })));
}
