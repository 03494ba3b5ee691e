import type { Command } from 'commander';
import { basename } from 'node:path';
import type * as Languages from '../../app/documents/languages.ts';
import type { Cli } from '../cli.ts';
import { examples } from '../options.ts';

const sources: Record<Languages.ScanLanguage['source'], string> = {
  'built-in': 'built in',
  library: 'in the library',
  TESSDATA_PREFIX: 'from TESSDATA_PREFIX',
  'not-installed': 'not installed, and can be downloaded',
};

const lineOf = ({ code, name, source }: Languages.ScanLanguage): string =>
  `${code}  ${name}: ${sources[source]}`;

export function addLanguagesCommands(program: Command, cli: Cli): void {
  const load = (): Promise<typeof Languages> => import('../../app/documents/languages.ts');
  const languages = program
    .command('languages')
    .description('list, add or remove the languages in which scans are recognised')
    .addHelpText('after', examples('reprise languages download rus', 'reprise languages add deu.traineddata'))
    .action(async () => {
      const listed = (await load()).listScanLanguages(await cli.app());
      cli.print(listed, () => listed.map(lineOf).join('\n'));
    });

  languages
    .command('add')
    .description('add a language from a file')
    .argument('<file>', "Tesseract's data for it, such as deu.traineddata")
    .action(async (path: string) => {
      const { readNamedFile } = await import('../../app/documents/from-path.ts');
      const file = { name: basename(path), bytes: await readNamedFile(path) };
      const added = await (await load()).addScanLanguage(await cli.app(), file);
      cli.print(added, () => lineOf(added));
    });

  languages
    .command('remove')
    .description('remove a language that was added')
    .argument('<code>', 'such as deu')
    .action(async (code: string) => {
      await (await load()).removeScanLanguage(await cli.app(), code);
      cli.print({ code }, () => `Removed ${code}.`);
    });

  languages
    .command('download')
    .description("download a language from Tesseract's repository on GitHub")
    .argument('<code>', 'rus')
    .action(async (code: string) => {
      const added = await (await load()).downloadScanLanguage(await cli.app(), code);
      cli.print(added, () => lineOf(added));
    });
}
