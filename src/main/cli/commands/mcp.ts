import type { Command } from 'commander';
import type { Cli } from '../cli.ts';
import { collect, examples } from '../options.ts';
import { interruption } from '../terminal/interrupt.ts';
import { withModelOptions, type RunFlags } from '../terminal/run-options.ts';

export function addMcpCommands(program: Command, cli: Cli): void {
  const mcp = program
    .command('mcp')
    .summary('offer chains to an AI assistant as tools')
    .description(
      'Serve a tool for each chain that has the tag, over MCP on standard input and output. A budget is for each call.',
    )
    .requiredOption('--tag <tag>', 'the chains with this tag; repeated, with any of them', collect);
  withModelOptions(mcp)
    .addHelpText('after', examples('reprise mcp --tag contracts --max-cost 0.50'))
    .action(
      async ({
        tag: tags,
        endpoint,
        baseUrl,
        model,
        maxTokensTotal,
        maxCost,
      }: RunFlags & { tag: string[] }) => {
        const signal = interruption();
        const choices = { endpoint, baseUrl, model, budget: { maxTokens: maxTokensTotal, maxCost } };
        await (await import('../mcp/server.ts')).serveOverStdio(cli, { tags, choices }, signal);
      },
    );
}
