import { resolve } from 'node:path';
import {
  allApprovals,
  giveApprovals,
  namedFile,
  namedHost,
  refreshSkills,
  takeBackApprovals,
} from '../../app/approvals/manage.ts';
import { findChain } from '../../app/chains/index.ts';
import { chainApprovals, type ChainApproval } from '../../app/preflight/approvals.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Cli } from '../cli.ts';
import { unenforcedLine } from '../terminal/preflight-text.ts';
import { count, dateTime, table } from '../text.ts';

export interface ApprovalFlags {
  all?: boolean;
  host?: string[];
  file?: string[];
  tools?: string[];
}

const maxDetails = 40;

const warnings: Record<string, string> = {
  skill:
    'If a step runs its scripts, there is no sandbox. In the mode llm_agent, the model can also run code that it writes.',
  program: 'It acts with your rights, and with no sandbox.',
  download: 'Once it is downloaded, its files need approval too.',
};

/** Nothing is shortened or joined here: the user approves exactly what this shows. */
function describe(
  { kind, subject, state, details, unenforced, isAsked }: ChainApproval,
  index: number,
): string {
  // A skill's details are a list of files, but a program's are the very script.
  const limit = kind === 'program' ? Infinity : maxDetails;
  const more = details.length > limit ? [`and ${details.length - limit} more (see --json)`] : [];
  const warning = state === 'approved' ? undefined : warnings[kind];
  const lines = [
    ...details.slice(0, limit),
    ...more,
    ...unenforcedLine(unenforced),
    ...(warning ? [warning] : []),
  ];
  const remark = isAsked || kind === 'host' || kind === 'file' ? '' : '  (not needed now)';
  const head = `${String(index + 1).padStart(2)}. ${state.padEnd(10)}  ${kind.padEnd(8)}  ${subject}${remark}`;
  return [head, ...lines.flatMap((line) => line.split('\n'))].join(`\n${' '.repeat(28)}`);
}

function print(cli: Cli, approvals: ChainApproval[]): void {
  cli.print(
    approvals.map(({ kind, subject, state, details, unenforced, isAsked }) => ({
      kind,
      subject,
      state,
      details,
      unenforced,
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

export async function list(cli: Cli, chain: string | undefined, { tools }: ApprovalFlags): Promise<void> {
  if (chain !== undefined) {
    const app = await cli.app();
    const { id } = await findChain(app, chain);
    return print(cli, await chainApprovals(app, id, tools));
  }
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

export async function give(
  cli: Cli,
  chain: string,
  words: string[],
  { all, host = [], file = [], tools }: ApprovalFlags,
): Promise<void> {
  if (!all && words.length + host.length + file.length === 0)
    throw new RepriseError('approval-choice-missing');
  const app = await cli.app();
  const { id } = await findChain(app, chain);
  const before = await chainApprovals(app, id, tools);
  const chosen = all ? before.filter(({ state }) => state !== 'approved') : pick(before, words);
  await giveApprovals(app, id, [...chosen, ...host.map(namedHost), ...file.map(namedFile)]);
  const after = await chainApprovals(app, id, tools);
  print(cli, after);
  const left = after.filter(({ state }) => state !== 'approved').length;
  if (left > 0) cli.say(`Still to approve: ${count(left, 'thing')}.`);
}

export async function withdraw(
  cli: Cli,
  chain: string,
  words: string[],
  { all, tools }: ApprovalFlags,
): Promise<void> {
  if (!all && words.length === 0) throw new RepriseError('approval-choice-missing');
  const app = await cli.app();
  const { id } = await findChain(app, chain);
  const targets = all ? undefined : pick(await chainApprovals(app, id, tools), words);
  cli.say(`Withdrew ${count(takeBackApprovals(app, id, targets), 'approval')}.`);
  print(cli, await chainApprovals(app, id, tools));
}

export async function refresh(cli: Cli, chain: string, { tools }: ApprovalFlags): Promise<void> {
  const app = await cli.app();
  const { id } = await findChain(app, chain);
  cli.say(`Downloaded ${count((await refreshSkills(app, id)).length, 'skill')}.`);
  print(cli, await chainApprovals(app, id, tools));
}
