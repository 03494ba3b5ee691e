import { Option, type Command } from 'commander';
import type { ExportOptions } from '../actions/export.ts';
import type { Cli } from '../cli.ts';
import { examples } from '../options.ts';

export function addExportCommands(program: Command, cli: Cli): void {
  program
    .command('export')
    .description("print a chain's JSON, or pack it with its files")
    .argument('<chain>')
    .option('--out <file>', 'write the JSON to a file')
    .addOption(
      new Option('--bundle <file>', 'write a .tar.gz that holds the chain and its files').conflicts('out'),
    )
    .option('--runs', "put the chain's runs in the bundle too")
    .addHelpText(
      'after',
      examples(
        'reprise export "Quarterly summariser" --out summariser.json',
        'reprise export "Quarterly summariser" --bundle summariser.tar.gz --runs',
      ),
    )
    .action(async (chain: string, options: ExportOptions) =>
      (await import('../actions/export.ts')).exportAction(cli, chain, options),
    );
}
