import { Option, type Command } from 'commander';
import type { ChainOrder } from '../../app/chains/index.ts';
import { chainHelp, chainJson, printChain, withChain } from '../chain-row.ts';
import type { Cli } from '../cli.ts';
import { collect, examples, wholeNumber } from '../options.ts';
import { count, dateTime, table } from '../text.ts';

const loadChains = (): Promise<typeof import('../../app/chains/index.ts')> =>
  import('../../app/chains/index.ts');

interface ListOptions {
  tag?: string[];
  anyTag?: string[];
  notTag?: string[];
  search?: string;
  favourites?: boolean;
  sort?: ChainOrder;
  limit?: number;
}

function addList(program: Command, cli: Cli): void {
  const orders = ['recent', 'name', 'added', 'runs'] satisfies ChainOrder[];
  program
    .command('list')
    .description('list the chains, by tag or by text')
    .option('--tag <tag>', 'only those with this tag; repeated, with all of them', collect)
    .option('--any-tag <tag>', 'only those with at least one of the tags given so', collect)
    .option('--not-tag <tag>', 'none with this tag', collect)
    .option('--search <text>', 'words in the name, description, task, tags, steps or file names')
    .option('--favourites', 'only favourites')
    .addOption(new Option('--sort <order>', 'by default, the last used first').choices(orders))
    .option('--limit <n>', 'at most this many', wholeNumber(0))
    .addHelpText(
      'after',
      examples('reprise list --tag finance --not-tag draft', 'reprise list --search отчет'),
    )
    .action(async ({ tag, anyTag, notTag, ...query }: ListOptions) => {
      const { listChains } = await loadChains();
      const chains = listChains(await cli.app(), { ...query, tags: { all: tag, any: anyTag, not: notTag } });
      const rows = chains.map((chain) => [
        chain.id,
        chain.name,
        chain.stepCount,
        chain.runCount,
        chain.tags.join(', '),
      ]);
      cli.print(chains.map(chainJson), () => table(['ID', 'NAME', 'STEPS', 'RUNS', 'TAGS'], rows));
      if (chains.length === 0 && !cli.json)
        cli.say('No chains found. "reprise import PATH" adds chains, and "reprise tags" lists the tags.');
    });
}

function addDetails(program: Command, cli: Cli): void {
  program
    .command('show')
    .description("show a chain's details")
    .argument('<chain>', chainHelp)
    .action((chain: string) => withChain(cli, chain));
  program
    .command('edit')
    .description("change a chain's name, description or task")
    .argument('<chain>', chainHelp)
    .option('--name <text>', 'its name')
    .option('--description <text>', 'what it is for')
    .option('--task <text>', 'the input of a run that is given no other')
    .option('--favourite', 'make it a favourite')
    .option('--no-favourite', 'take it out of the favourites')
    .addHelpText('after', examples('reprise edit "Sales summary" --task "Summarise the fourth quarter"'))
    .action((chain: string, { favourite, ...details }: { favourite?: boolean; name?: string }) =>
      withChain(cli, chain, async (app, id) => {
        const { editChain, markFavourite } = await loadChains();
        if (Object.keys(details).length > 0) editChain(app, id, details);
        if (favourite !== undefined) markFavourite(app, [id], favourite);
      }),
    );
}

function addTags(program: Command, cli: Cli): void {
  program
    .command('tag')
    .description('add tags to a chain, or remove them')
    .argument('<chain>', chainHelp)
    .option('--add <tag>', 'a tag to add (repeatable)', collect)
    .option('--remove <tag>', 'a tag to remove (repeatable)', collect)
    .addHelpText(
      'after',
      examples('reprise tag "Sales summary" --add finance --add client:acme --remove draft'),
    )
    .action((chain: string, changes: { add?: string[]; remove?: string[] }) =>
      withChain(cli, chain, async (app, id) => (await loadChains()).tagChains(app, [id], changes)),
    );

  async function printChanged(ids: string[]): Promise<void> {
    const binned = new Set((await loadChains()).listChainIds(await cli.app(), { inBin: true }));
    const inBin = ids.filter((id) => binned.has(id)).length;
    cli.print(
      { chains: ids },
      () => `Changed ${count(ids.length - inBin, 'chain')}${inBin ? `, and ${inBin} in the bin` : ''}.`,
    );
  }
  const tags = program.command('tags').description('list, rename, merge and delete tags');
  tags
    .command('list', { isDefault: true })
    .description('list the tags, with the number of chains that have each')
    .action(async () => {
      const counted = (await loadChains())
        .listTags(await cli.app())
        .map(({ tag, count }) => ({ tag, chains: count }));
      cli.print(counted, () =>
        table(
          ['CHAINS', 'TAG'],
          counted.map(({ tag, chains }) => [chains, tag]),
        ),
      );
    });
  tags
    .command('rename <tag> <new-name>')
    .description('rename a tag on every chain; a name that is in use merges the two')
    .action(async (from: string, to: string) =>
      printChanged((await loadChains()).renameTags(await cli.app(), [from], to)),
    );
  tags
    .command('delete <tag>')
    .description('take a tag off every chain')
    .action(async (tag: string) => printChanged((await loadChains()).deleteTag(await cli.app(), tag)));
}

function addVersions(program: Command, cli: Cli): void {
  program
    .command('versions')
    .description("list a chain's versions, add one or bring one back")
    .argument('<chain>', chainHelp)
    .addOption(new Option('--save <file>', 'save this chain file as the newest version').conflicts('restore'))
    .option('--restore <number>', 'make this version the newest again', wholeNumber(1))
    .action(async (chain: string, { save, restore }: { save?: string; restore?: number }) => {
      const { findChain, listVersions, restoreVersion, saveVersionFromFile } = await loadChains();
      const app = await cli.app();
      const { id } = await findChain(app, chain);
      if (save !== undefined) await saveVersionFromFile(app, id, save);
      if (restore !== undefined) restoreVersion(app, id, restore);
      const versions = listVersions(app, id);
      const data = versions.map((version) => ({
        id: version.id,
        number: version.number,
        steps: version.stepCount,
        created_at: new Date(version.createdAt).toISOString(),
        restored_from: version.restoredFrom,
      }));
      const rows = versions.map(({ number, createdAt, stepCount, restoredFrom }) => [
        number,
        dateTime(createdAt),
        stepCount,
        restoredFrom ?? '',
      ]);
      cli.print(data, () => table(['VERSION', 'SAVED', 'STEPS', 'RESTORED FROM'], rows));
    });
  program
    .command('duplicate')
    .description('make a copy of a chain, with its tags and files')
    .argument('<chain>', chainHelp)
    .option('--name <text>', "the copy's name")
    .action(async (chain: string, { name }: { name?: string }) => {
      const { chainSummary, duplicateChain, findChain } = await loadChains();
      const app = await cli.app();
      const { id, versionNumber } = await findChain(app, chain);
      printChain(cli, chainSummary(app, duplicateChain(app, id, { name, versionNumber })));
    });
}

export function addChainsCommands(program: Command, cli: Cli): void {
  for (const add of [addList, addDetails, addTags, addVersions]) add(program, cli);
}
