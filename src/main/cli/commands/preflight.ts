import type { Command } from 'commander';
import { chainHelp } from '../chain-row.ts';
import type { Cli } from '../cli.ts';
import { withRunOptions, type RunFlags } from '../terminal/run-options.ts';

export function addPreflightCommands(program: Command, cli: Cli): void {
  withRunOptions(program.command('preflight'))
    .summary('say what running a chain would do')
    .description(
      'Check a chain, its files, its tools and the model, and estimate the cost. Calls no model and runs no step.',
    )
    .argument('<chain>', chainHelp)
    .action(async (chain: string, flags: RunFlags) =>
      (await import('../actions/preflight.ts')).printPreflight(cli, chain, flags),
    );
}
