import type { Command } from 'commander';
import type { ImportProgress, ImportReport } from '../../app/exchange/import/index.ts';
import { distinctChains, summariseImport } from '../../app/exchange/import/summary.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { describe } from '../../messages/index.ts';
import type { Cli } from '../cli.ts';
import { collect, examples } from '../options.ts';
import { count, table } from '../text.ts';

const maxChainsListed = 50;
const clearLine = '\r\x1b[K';

function showProgress({ filesDone, files, chains, runs }: ImportProgress): void {
  process.stderr.write(
    `${clearLine}${filesDone} of ${count(files, 'file')}: ${count(chains, 'chain')}, ${count(runs, 'run')}`,
  );
}

function summary(report: ImportReport): string {
  const { chains, runs, failed, cancelled } = summariseImport(report);
  const known = chains.known + runs.known;
  const rows = distinctChains(report).map(({ id, added, name }) => [
    id,
    added ? 'added' : 'already there',
    name,
  ]);
  return [
    rows.length > 0 && rows.length <= maxChainsListed && `${table(['ID', 'STATE', 'NAME'], rows)}\n\n`,
    cancelled && 'Cancelled. ',
    `Added ${count(chains.added, 'chain')} and ${count(runs.added, 'run')}.`,
    known > 0 && ` Already there: ${known}.`,
    failed.length > 0 && ` Failed: ${failed.length}.`,
  ]
    .filter(Boolean)
    .join('');
}

function tell(cli: Cli, report: ImportReport): void {
  const warnings = report.notes.map((noted) => ({
    source: noted.source,
    message: describe(noted, 'en'),
  }));
  const failed = report.failed.map(({ source, message, code }) => ({ source, message, code }));
  for (const { source, message } of [...warnings, ...failed])
    cli.say(source ? `${source}: ${message}` : message);
  cli.print({ chains: report.chains, runs: report.runs, failed, warnings }, () => summary(report));
  if (failed.length > 0) cli.outcome = 'failed';
  if (report.cancelled) cli.outcome = 'cancelled';
}

export function addImportCommands(program: Command, cli: Cli): void {
  program
    .command('import')
    .description('add chains and runs from files, folders and bundles')
    .argument('[paths...]', "chain files, run records, bundles, CARE's logs, or folders of them")
    .option('--tag <tag>', 'add this tag to every chain (repeatable)', collect)
    .option('--care', 'import what MAESTRO CARE keeps in ~/.cache/care')
    .option('--starters', 'import the starter chains that ship with Reprise')
    .addHelpText(
      'after',
      examples(
        'reprise import summary.json --tag finance',
        'reprise import chains/ backup.tar.gz',
        'reprise import --care',
      ),
    )
    .action(
      async (
        paths: string[],
        { tag: tags, care, starters }: { tag?: string[]; care?: true; starters?: true },
      ) => {
        if (paths.length === 0 && !care && !starters) throw new RepriseError('import-nothing-named');
        const { importAll } = await import('../../app/exchange/import/index.ts');
        const interrupt = new AbortController();
        process.once('SIGINT', () => interrupt.abort());
        const onProgress = process.stderr.isTTY ? showProgress : undefined;
        const report = await importAll(
          await cli.app(),
          { paths, tags, care, starters },
          { signal: interrupt.signal, onProgress },
        );
        if (onProgress) process.stderr.write(clearLine);
        tell(cli, report);
      },
    );
}
