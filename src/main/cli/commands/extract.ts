import type { Command } from 'commander';
import { describe } from '../../messages/index.ts';
import type { Cli } from '../cli.ts';
import { examples } from '../options.ts';

export function addExtractCommands(program: Command, cli: Cli): void {
  program
    .command('extract')
    .description('print the text that a model would be given for a file')
    .argument('<file>', 'a PDF, an Office or OpenDocument file, RTF, HTML, a picture or text')
    .option('--encoding <name>', 'the encoding of a text or HTML file (default: detected)')
    .addHelpText(
      'after',
      examples('reprise extract report.pdf', 'reprise extract clients.csv --encoding cp866'),
    )
    .action(async (path: string, options: { encoding?: string }) => {
      const { extractPath } = await import('../../app/documents/from-path.ts');
      const {
        text,
        kind,
        encoding,
        warnings: notes,
      } = await extractPath(path, options.encoding, () => cli.app());
      const warnings = notes.map((warning) => describe(warning, 'en'));
      cli.print({ text, kind, encoding, warnings }, () => text.replace(/\n$/, ''));
      if (cli.json) return;
      for (const warning of warnings) cli.say(`Warning: ${warning}`);
      if (kind === 'image') cli.say('This is a picture. A model is shown the picture itself, not text.');
    });
}
