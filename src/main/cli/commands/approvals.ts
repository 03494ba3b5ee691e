import type { Command } from 'commander';
import type { ApprovalFlags } from '../actions/approvals.ts';
import { chainHelp } from '../chain-row.ts';
import type { Cli } from '../cli.ts';
import { collect, examples } from '../options.ts';

const actions = (): Promise<typeof import('../actions/approvals.ts')> => import('../actions/approvals.ts');

export function addApprovalsCommands(program: Command, cli: Cli): void {
  const approvals = program
    .command('approvals')
    .description('see, give and withdraw approval for the files, commands and addresses that a chain names')
    .addHelpText(
      'after',
      examples(
        'reprise approvals list "Market scan"',
        'reprise approvals give "Market scan" 1 3',
        'reprise approvals give "Market scan" --host wiki.internal',
        'reprise approvals withdraw "Market scan" --all',
      ),
    );
  const subcommand = (name: string, isDefault = false): Command =>
    approvals
      .command(name, { isDefault })
      .option('--tools <file>', 'a tool file that the chain is run with (repeatable)', collect);
  const thingsHelp = 'numbers or subjects, as "approvals list" shows them';

  subcommand('list', true)
    .description('what one chain asks for, or else every approval given')
    .argument('[chain]', chainHelp)
    .action(async (chain: string | undefined, choice: ApprovalFlags) =>
      (await actions()).list(cli, chain, choice),
    );

  subcommand('give')
    .description('approve things for a chain, until they change')
    .argument('<chain>', chainHelp)
    .argument('[things...]', thingsHelp)
    .option('--all', 'everything that the chain asks for')
    .option('--host <name>', 'a private host that it reaches without naming it (repeatable)', collect)
    .option('--file <path>', 'a file that its skills may read (repeatable)', collect)
    .action(async (chain: string, words: string[], choice: ApprovalFlags) =>
      (await actions()).give(cli, chain, words, choice),
    );

  subcommand('withdraw')
    .description('take approvals back')
    .argument('<chain>', chainHelp)
    .argument('[things...]', thingsHelp)
    .option('--all', 'every approval of the chain')
    .action(async (chain: string, words: string[], choice: ApprovalFlags) =>
      (await actions()).withdraw(cli, chain, words, choice),
    );

  subcommand('refresh')
    .description("download a chain's remote skills again; one whose files changed needs approval again")
    .argument('<chain>', chainHelp)
    .action(async (chain: string, choice: ApprovalFlags) => (await actions()).refresh(cli, chain, choice));
}
