import type { Command } from 'commander';
import type { ChainAndRunIds } from '../../app/housekeeping/index.ts';
import type { Cli } from '../cli.ts';
import { collect, examples } from '../options.ts';
import { byteSize, count, dateTime, table } from '../text.ts';

const loadHousekeeping = (): Promise<typeof import('../../app/housekeeping/index.ts')> =>
  import('../../app/housekeeping/index.ts');

const followBulk: typeof import('../terminal/bulk.ts').followBulk = async (...given) =>
  (await import('../terminal/bulk.ts')).followBulk(...given);

const both = (chains: number, runs: number): string => `${count(chains, 'chain')} and ${count(runs, 'run')}`;
const described = ({ chains, runs }: ChainAndRunIds): string => both(chains.length, runs.length);

function addDelete(program: Command, cli: Cli): void {
  program
    .command('delete')
    .description('move chains or runs to the bin')
    .argument('[chains...]', 'ids or names')
    .option('--run <run>', 'a run to delete (repeatable)', collect)
    .option('--with-runs', "also delete the chains' runs, which otherwise stay")
    .addHelpText('after', examples('reprise delete "Old draft" --with-runs', 'reprise delete --run 3fa85f64'))
    .action(async (chains: string[], options: { run?: string[]; withRuns?: boolean }, command: Command) => {
      if (chains.length === 0 && !options.run) command.error('error: name a chain, or a run with --run');
      const { deleteItems, findItems } = await loadHousekeeping();
      const app = await cli.app();
      const moved = deleteItems(app, findItems(app, { chains, runs: options.run ?? [] }), options);
      cli.print(
        moved,
        () => `Moved ${described(moved)} to the bin. "reprise bin restore ID" brings one back.`,
      );
    });
}

function addBin(program: Command, cli: Cli): void {
  const bin = program.command('bin').description('see, restore and empty what was deleted');
  bin
    .command('list', { isDefault: true })
    .description('list what is in the bin')
    .action(async () => {
      const { chains, runs } = (await loadHousekeeping()).listBin(await cli.app());
      const items = [
        ...chains.map(({ id, name, deletedAt }) => ({ kind: 'chain', id, name, at: deletedAt ?? 0 })),
        ...runs.map(({ id, chainName, deletedAt }) => ({
          kind: 'run',
          id,
          name: chainName,
          at: deletedAt ?? 0,
        })),
      ];
      const rows = items.map(({ kind, id, name, at }) => [kind, id, dateTime(at), name]);
      cli.print(
        items.map(({ at, ...item }) => ({ ...item, deleted_at: new Date(at).toISOString() })),
        () => table(['KIND', 'ID', 'DELETED', 'NAME'], rows) || 'The bin is empty.',
      );
    });
  bin
    .command('restore')
    .description('bring chains or runs back')
    .argument('<items...>', 'ids, or names of chains')
    .action(async (typed: string[]) => {
      const { findInBin, restoreItems } = await loadHousekeeping();
      const app = await cli.app();
      const moved = restoreItems(app, findInBin(app, typed));
      cli.print(moved, () => `Restored ${described(moved)}.`);
    });
  bin
    .command('empty')
    .description('delete for good, and give the disk space back')
    .argument('[items...]', 'only these, instead of everything in the bin')
    .action(async (typed: string[]) => {
      const { emptyBin, findInBin } = await loadHousekeeping();
      const app = await cli.app();
      const only = typed.length > 0 ? findInBin(app, typed) : undefined;
      const emptied = await followBulk(cli, 'Emptying the bin', (watch) => emptyBin(app, only, watch));
      if (!emptied) return;
      const { chains, runs, freedBytes } = emptied;
      cli.print(
        { chains, runs, freed_bytes: freedBytes },
        () => `Deleted ${both(chains, runs)} for good, and freed ${byteSize(freedBytes)}.`,
      );
    });
}

function addStorage(program: Command, cli: Cli): void {
  program
    .command('storage')
    .description('show where the library is and how much space it takes')
    .action(async () => {
      const { bytes, ...report } = (await loadHousekeeping()).storageReport(await cli.app());
      const { extractedText, ...sizes } = bytes;
      const lines = [
        report.home,
        `${both(report.chains, report.runs)}; in the bin, ${both(report.bin.chains, report.bin.runs)}`,
        `Database            ${byteSize(bytes.database)}`,
        `  stored files      ${byteSize(bytes.files)}`,
        `  runs              ${byteSize(bytes.runs)}`,
        `  extracted text    ${byteSize(extractedText)}`,
        `Skills              ${byteSize(bytes.skills)}`,
        `Backups             ${byteSize(bytes.backups)}`,
        `Total               ${byteSize(bytes.total)}`,
      ];
      cli.print({ ...report, bytes: { ...sizes, extracted_text: extractedText } }, () => lines.join('\n'));
    });
}

function addBackup(program: Command, cli: Cli): void {
  program
    .command('backup')
    .description('copy the whole library into one file, even while it is in use')
    .argument('[path]', 'a file or a folder (default: "backups" in the library\'s folder)')
    .option('--overwrite', 'replace the file if it exists')
    .addHelpText('after', examples('reprise backup ~/Backups/'))
    .action(async (to: string | undefined, { overwrite }: { overwrite?: boolean }) => {
      const { backUpLibrary } = await loadHousekeeping();
      const app = await cli.app();
      const made = await followBulk(cli, 'Backing up', (watch) =>
        backUpLibrary(app, { to, overwrite }, watch),
      );
      if (!made) return;
      const { file, sizeBytes } = made;
      cli.print({ file, size_bytes: sizeBytes }, () => `Backed up to ${file} (${byteSize(sizeBytes)}).`);
    });
  program
    .command('restore')
    .description('replace the library with a backup; the present one is kept')
    .argument('<file>', 'a file that "reprise backup" wrote')
    .action(async (file: string) => {
      const { findHome } = await import('../../app/app.ts');
      const { restoreLibrary } = await loadHousekeeping();
      const home = findHome({ home: cli.home });
      const outcome = await followBulk(cli, 'Restoring', (watch) => restoreLibrary(home, file, watch));
      if (outcome)
        cli.print(outcome, () => `Restored. The library as it was is kept at ${outcome.previous}.`);
    });
}

export function addHousekeepingCommands(program: Command, cli: Cli): void {
  for (const add of [addDelete, addBin, addStorage, addBackup]) add(program, cli);
}
