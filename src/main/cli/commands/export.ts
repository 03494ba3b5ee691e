import { Option, type Command } from 'commander';
import { RepriseError } from '../../messages/errors/index.ts';
import { describe } from '../../messages/index.ts';
import type { Cli } from '../cli.ts';
import { examples } from '../options.ts';
import { byteSize, count } from '../text.ts';

interface ExportOptions {
  out?: string;
  bundle?: string;
  runs?: true;
}

async function exportAction(
  cli: Cli,
  chain: string,
  { out, bundle, runs: withRuns }: ExportOptions,
): Promise<void> {
  if (withRuns && !bundle) throw new RepriseError('export-runs-need-bundle');
  const { exportChain, findChain } = await import('../../app/chains/index.ts');
  const { writeExport } = await import('../../app/exchange/write-export.ts');
  const app = await cli.app();
  const saved = await findChain(app, chain);
  const { id, name } = saved;
  if (bundle) {
    const { exportBundle } = await import('../../app/exchange/export-bundle.ts');
    const { archive, files, runs, notes } = await exportBundle(app, [saved], { withRuns });
    await writeExport(bundle, archive);
    const warnings = notes.map((noted) => describe(noted, 'en'));
    for (const warning of warnings) cli.say(`Warning: ${warning}`);
    const contents = `${count(files, 'file')} and ${count(runs, 'run')}`;
    return cli.print(
      { id, name, path: bundle, files, runs, warnings },
      () => `Wrote “${name}” with ${contents} to ${bundle} (${byteSize(archive.size)}).`,
    );
  }
  const text = exportChain(app, saved);
  if (!out) return cli.write(text.endsWith('\n') ? text : `${text}\n`);
  await writeExport(out, text);
  cli.print({ id, name, path: out }, () => `Wrote “${name}” to ${out}.`);
}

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
    .action((chain: string, options: ExportOptions) => exportAction(cli, chain, options));
}
