import type { Command } from 'commander';
import { chainHelp } from '../chain-row.ts';
import type { Cli } from '../cli.ts';
import { runOptionsOf, withRunOptions, type RunFlags } from '../terminal/run-options.ts';

export function addPreflightCommands(program: Command, cli: Cli): void {
  withRunOptions(program.command('preflight'))
    .summary('say what running a chain would do')
    .description(
      'Check a chain, its files, its tools and the model, and estimate the cost. Calls no model and runs no step.',
    )
    .argument('<chain>', chainHelp)
    .action(async (chain: string, flags: RunFlags) => {
      const { preflight } = await import('../../app/preflight/index.ts');
      const { canAsk } = await import('../terminal/ask.ts');
      const { preflightText } = await import('../terminal/preflight-text.ts');
      const { preflightJson } = await import('../terminal/preflight-json.ts');
      const request = { ...(await runOptionsOf(flags)), chain };
      const report = await preflight(await cli.app(), request, { canAsk: canAsk(), recognise: true });
      if (!report.ok) cli.outcome = 'refused';
      cli.print(preflightJson(report), () => preflightText(report));
    });
}
