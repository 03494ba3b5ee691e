import type { Command } from 'commander';
import type { Cli } from '../cli.ts';
import { collect, examples } from '../options.ts';
import type { DraftFlags } from '../terminal/draft-in-terminal.ts';

export function addDraftCommands(program: Command, cli: Cli): void {
  program
    .command('draft')
    .summary('have the model propose a chain')
    .description(
      'Have the model propose a chain from a description and some files. In a terminal you review it and are asked ' +
        'whether to save it; otherwise it is printed, and saved only with --save. No step of it is run.',
    )
    .argument('<description...>', 'what the chain should do')
    .option('--file <path>', 'attach a file to the chain; the model sees its start (repeatable)', collect)
    .option(
      '--tools <file>',
      'a JavaScript or Python file of tools to offer, which is run (repeatable)',
      collect,
    )
    .option('--out <path>', 'write the chain to a file')
    .option('--save', 'add it to the library without asking')
    .optionsGroup('The model:')
    .option('--endpoint <name>', 'a saved model endpoint')
    .option('--base-url <url>', 'an OpenAI-compatible server (default: OPENAI_BASE_URL, else the settings)')
    .option('--model <name>', 'the model that drafts (default: OPENAI_MODEL, else the settings)')
    .addHelpText(
      'after',
      examples(
        'reprise draft "Find the risks in this lease and rank them" --file lease.pdf',
        'reprise draft "Turn a transcript into minutes" --out minutes.json',
      ),
    )
    .action(async (words: string[], flags: DraftFlags) => {
      const { draftInTerminal } = await import('../terminal/draft-in-terminal.ts');
      await draftInTerminal(cli, words.join(' '), flags);
    });
}
