import type { Command } from 'commander';
import type { App } from '../../app/app.ts';
import type { FileEdit } from '../../app/files/index.ts';
import { chainHelp, withChain } from '../chain-row.ts';
import type { Cli } from '../cli.ts';
import { examples } from '../options.ts';
import { byteSize, table } from '../text.ts';

const loadFiles = (): Promise<typeof import('../../app/files/index.ts')> =>
  import('../../app/files/index.ts');

function editFiles(
  cli: Cli,
  chain: string,
  edit: (app: App, id: string) => FileEdit | Promise<FileEdit>,
): Promise<void> {
  return withChain(cli, chain, async (app, id) => {
    const { keepForUndo } = await loadFiles();
    const dropped = keepForUndo(app, await edit(app, id));
    if (dropped.length > 0)
      cli.say(
        `The earlier stored copy of ${dropped.join(', ')} is set aside until the bin is emptied. To bring it back: reprise files ${id} --undo`,
      );
  });
}

interface FilesFlags {
  diff?: string;
  undo?: boolean;
}

async function printFiles(cli: Cli, chain: string, { diff, undo }: FilesFlags): Promise<void> {
  const { findChain } = await import('../../app/chains/index.ts');
  const { fileChanges, inspectFiles, undoKeptEdit } = await loadFiles();
  const app = await cli.app();
  const { id } = await findChain(app, chain);
  if (undo) undoKeptEdit(app, id);
  if (diff !== undefined) {
    const { added, removed, hunks, isComplete } = await fileChanges(app, id, diff);
    const lines = hunks.flatMap((hunk) => [`@@ line ${hunk.newStart}`, ...hunk.lines]);
    const none = isComplete ? 'The text is the same.' : 'There are too many changes to show.';
    return cli.print(
      {
        added,
        removed,
        hunks: hunks.map((hunk) => ({ line: hunk.newStart, lines: hunk.lines })),
        complete: isComplete,
      },
      () => lines.join('\n') || none,
    );
  }
  const { files } = await inspectFiles(app, id);
  const data = files.map(({ name, path, state, sha256, sizeBytes, encoding = null, hasStoredCopy }) => ({
    name,
    path,
    state,
    sha256,
    size_bytes: sizeBytes,
    encoding,
    stored: hasStoredCopy,
  }));
  const rows = files.map(({ name, state, sizeBytes, path }) => [
    name,
    state,
    sizeBytes === null ? '' : byteSize(sizeBytes),
    path ?? '(in the library)',
  ]);
  cli.print(data, () => table(['NAME', 'STATE', 'SIZE', 'PATH'], rows) || 'This chain has no files.');
}

export function addFilesCommands(program: Command, cli: Cli): void {
  program
    .command('attach')
    .description('attach files to a chain and store a copy of each')
    .argument('<chain>', chainHelp)
    .argument('<files...>', 'each replaces an attached file of the same name')
    .option('--encoding <name>', 'read them in this encoding, such as cp866, instead of detecting it')
    .addHelpText('after', examples('reprise attach "Sales summary" q3.xlsx notes.txt'))
    .action((chain: string, paths: string[], { encoding }: { encoding?: string }) =>
      editFiles(cli, chain, async (app, id) =>
        (await loadFiles()).attachFiles(
          app,
          id,
          paths.map((path) => ({ path, encoding })),
        ),
      ),
    );
  program
    .command('detach')
    .description('take files off a chain; past runs keep theirs')
    .argument('<chain>', chainHelp)
    .argument('<names...>', "the files' names")
    .action((chain: string, names: string[]) =>
      editFiles(cli, chain, async (app, id) => (await loadFiles()).detachFiles(app, id, names)),
    );
  program
    .command('relink')
    .description("say where a chain's file is now")
    .argument('<chain>', chainHelp)
    .argument('<name>', "the file's name, which it keeps")
    .argument('[path]', 'where it is')
    .option('--stored', 'instead of a path: use the stored copy from now on')
    .addHelpText('after', examples('reprise relink "Sales summary" q3.xlsx ~/Archive/q3.xlsx'))
    .action((chain: string, name: string, path: string | undefined, { stored = false }, command: Command) => {
      if (stored === (path !== undefined)) command.error('error: give either a path or --stored');
      return editFiles(cli, chain, async (app, id) => {
        const { adoptStoredCopy, relinkFile } = await loadFiles();
        return path === undefined ? adoptStoredCopy(app, id, name) : relinkFile(app, id, name, { path });
      });
    });
  program
    .command('files')
    .description("show whether a chain's files are the same, changed, missing or unapproved")
    .argument('<chain>', chainHelp)
    .option('--diff <name>', "show how this file's text differs from its stored copy")
    .option('--undo', 'first take back the last attach, detach or relink')
    .action((chain: string, options: FilesFlags) => printFiles(cli, chain, options));
}
