import type { Command } from 'commander';
import { resolve } from 'node:path';
import type { App } from '../../app/app.ts';
import type { ChainApproval } from '../../app/approvals/manage.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { chainHelp } from '../chain-row.ts';
import type { Cli } from '../cli.ts';
import { collect, examples } from '../options.ts';
import { count, dateTime, table } from '../text.ts';

interface Choice {
  all?: boolean;
  host?: string[];
  file?: string[];
  tools?: string[];
}

const maxDetails = 40;

const warnings: Record<string, string> = {
  skill:
    'If a step runs its scripts, there is no sandbox. In the mode llm_agent, the model can also run code that it writes.',
  download: 'Once it is downloaded, its files need approval too.',
};

type Approvals = typeof import('../../app/approvals/manage.ts');

async function open(cli: Cli, chain: string): Promise<Approvals & { app: App; id: string }> {
  const { findChain } = await import('../../app/chains/index.ts');
  const app = await cli.app();
  return { ...(await import('../../app/approvals/manage.ts')), app, id: (await findChain(app, chain)).id };
}

/** Nothing is shortened or joined here: the user approves exactly what this shows. */
function describe({ kind, subject, state, details, isAsked }: ChainApproval, index: number): string {
  const more = details.length > maxDetails ? [`and ${details.length - maxDetails} more (see --json)`] : [];
  const warning = state === 'approved' ? undefined : warnings[kind];
  const lines = [...details.slice(0, maxDetails), ...more, ...(warning ? [warning] : [])];
  const remark = isAsked || kind === 'host' || kind === 'file' ? '' : '  (not needed now)';
  const head = `${String(index + 1).padStart(2)}. ${state.padEnd(10)}  ${kind.padEnd(8)}  ${subject}${remark}`;
  return [head, ...lines.flatMap((line) => line.split('\n'))].join(`\n${' '.repeat(28)}`);
}

function print(cli: Cli, approvals: ChainApproval[]): void {
  cli.print(
    approvals.map(({ kind, subject, state, details, isAsked }) => ({
      kind,
      subject,
      state,
      details,
      asked: isAsked,
    })),
    () => approvals.map(describe).join('\n') || 'This chain needs no approval.',
  );
}

/** Each word is a number in the list or a subject. */
function pick(approvals: ChainApproval[], words: string[]): ChainApproval[] {
  return words.flatMap((word) => {
    const found = approvals.filter(
      ({ subject }, index) => subject === word || subject === resolve(word) || String(index + 1) === word,
    );
    if (found.length === 0) throw new RepriseError('approval-not-found', { subject: word });
    return found;
  });
}

async function list(cli: Cli, chain: string | undefined, { tools }: Choice): Promise<void> {
  if (chain !== undefined) {
    const { app, id, chainApprovals } = await open(cli, chain);
    return print(cli, await chainApprovals(app, id, tools));
  }
  const { allApprovals } = await import('../../app/approvals/manage.ts');
  const given = allApprovals(await cli.app());
  const rows = given.map(({ chainName, kind, approvedAt, subject }) => [
    chainName,
    dateTime(approvedAt),
    kind,
    subject,
  ]);
  cli.print(
    given.map(({ chainId, chainName, kind, subject, approvedAt }) => ({
      chain_id: chainId,
      chain_name: chainName,
      kind,
      subject,
      approved_at: new Date(approvedAt).toISOString(),
    })),
    () =>
      rows.length > 0 ? table(['CHAIN', 'APPROVED', 'KIND', 'SUBJECT'], rows) : 'Nothing has been approved.',
  );
}

async function give(
  cli: Cli,
  chain: string,
  words: string[],
  { all, host = [], file = [], tools }: Choice,
): Promise<void> {
  if (!all && words.length + host.length + file.length === 0)
    throw new RepriseError('approval-choice-missing');
  const { app, id, chainApprovals, giveApprovals, namedHost, namedFile } = await open(cli, chain);
  const before = await chainApprovals(app, id, tools);
  const chosen = all ? before.filter(({ state }) => state !== 'approved') : pick(before, words);
  await giveApprovals(app, id, [...chosen, ...host.map(namedHost), ...file.map(namedFile)]);
  const after = await chainApprovals(app, id, tools);
  print(cli, after);
  const left = after.filter(({ state }) => state !== 'approved').length;
  if (left > 0) cli.say(`Still to approve: ${count(left, 'thing')}.`);
}

async function withdraw(cli: Cli, chain: string, words: string[], { all, tools }: Choice): Promise<void> {
  if (!all && words.length === 0) throw new RepriseError('approval-choice-missing');
  const { app, id, chainApprovals, takeBackApprovals } = await open(cli, chain);
  const targets = all ? undefined : pick(await chainApprovals(app, id, tools), words);
  cli.say(`Withdrew ${count(takeBackApprovals(app, id, targets), 'approval')}.`);
  print(cli, await chainApprovals(app, id, tools));
}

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
    .action((chain: string | undefined, choice: Choice) => list(cli, chain, choice));

  subcommand('give')
    .description('approve things for a chain, until they change')
    .argument('<chain>', chainHelp)
    .argument('[things...]', thingsHelp)
    .option('--all', 'everything that the chain asks for')
    .option('--host <name>', 'a private host that it reaches without naming it (repeatable)', collect)
    .option('--file <path>', 'a file that its skills may read (repeatable)', collect)
    .action((chain: string, words: string[], choice: Choice) => give(cli, chain, words, choice));

  subcommand('withdraw')
    .description('take approvals back')
    .argument('<chain>', chainHelp)
    .argument('[things...]', thingsHelp)
    .option('--all', 'every approval of the chain')
    .action((chain: string, words: string[], choice: Choice) => withdraw(cli, chain, words, choice));

  subcommand('refresh')
    .description("download a chain's remote skills again; one whose files changed needs approval again")
    .argument('<chain>', chainHelp)
    .action(async (chain: string, { tools }: Choice) => {
      const { app, id, chainApprovals, refreshSkills } = await open(cli, chain);
      cli.say(`Downloaded ${count((await refreshSkills(app, id)).length, 'skill')}.`);
      print(cli, await chainApprovals(app, id, tools));
    });
}
