// Giving, listing and withdrawing a chain's approvals.
import { resolve } from 'node:path';
import { fetchSkill } from '../../adapters/skills/download.ts';
import { isSkillFolder } from '../../adapters/skills/folder.ts';
import { downloadFolder, type RemoteSource } from '../../adapters/skills/locate.ts';
import { createWeb } from '../../adapters/web/index.ts';
import { approvalsByChain, approve, withdrawApprovals, type Approvable } from '../../library/approvals.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { validateChain } from '../../engine/registry.ts';
import type { App } from '../app.ts';
import { getChain } from '../chains/index.ts';
import { expandHome } from '../files/paths.ts';
import { downloadApprovable, fileApprovable, hostApprovable, type ApprovalRequest } from './approvables.ts';
import { createGate } from './gate.ts';
import { openProcesses, skillDownloads } from '../tools/settings.ts';
import { hostOf, surveyChain } from './survey.ts';

export const allApprovals = ({ library }: App): ReturnType<typeof approvalsByChain> =>
  approvalsByChain(library);

type ApprovalTarget = Pick<Approvable, 'kind' | 'subject'>;

function remoteSkillsOf(app: App, chainId: string): Map<string, RemoteSource> {
  const { chain } = validateChain(getChain(app, chainId).document);
  const uses = chain ? surveyChain(chain).flatMap(({ needs }) => needs.skills ?? []) : [];
  return new Map(
    uses.flatMap(({ source }) =>
      source.kind === 'remote' ? [[downloadApprovable(source).subject, source]] : [],
    ),
  );
}

async function download(
  app: App,
  chainId: string,
  source: RemoteSource,
  options: { replace: boolean; signal?: AbortSignal },
): Promise<void> {
  const gate = createGate(app, { chainId });
  const web = createWeb({
    env: app.env,
    permitPrivate: (host) => (host === hostOf(source.url) ? undefined : gate.require(hostApprovable(host))),
  });
  const processes = openProcesses(app);
  const signal = options.signal ?? new AbortController().signal;
  await fetchSkill(source, { web, processes, downloads: skillDownloads(app), signal }, options).finally(() =>
    processes.close(),
  );
}

/**
 * Stores the things as the user was shown them, so one that has changed since then stays unapproved.
 * An approved download is made at once, after which the skill's files can be shown and approved in their turn.
 */
export async function giveApprovals(
  app: App,
  chainId: string,
  things: readonly Approvable[],
  signal?: AbortSignal,
): Promise<void> {
  const remote = remoteSkillsOf(app, chainId);
  const approveAll = (): void => things.forEach((thing) => approve(app.library, chainId, thing));
  await app.library.whenFree(() => app.library.write(approveAll));
  try {
    for (const { kind, subject } of things) {
      const source = kind === 'download' && remote.get(subject);
      if (source) await download(app, chainId, source, { replace: false, signal });
    }
  } finally {
    app.changes.publish('chains');
  }
}

/** For a host on this machine or a private network that the chain will reach without naming it. */
export function namedHost(address: string): ApprovalRequest {
  const host = hostOf(address);
  if (!host) throw new RepriseError('address-invalid', { address });
  return hostApprovable(host);
}

export const namedFile = (path: string): ApprovalRequest => fileApprovable(resolve(expandHome(path)));

/** Withdraws these, or else all of the chain's, and says how many there were. */
export function takeBackApprovals(app: App, chainId: string, targets?: readonly ApprovalTarget[]): number {
  const counts = app.library.write(() =>
    (targets ?? [undefined]).map((target) => withdrawApprovals(app.library, chainId, target)),
  );
  app.changes.publish('chains');
  return counts.reduce((sum, count) => sum + count, 0);
}

/**
 * Fetches again those of the chain's skills that were fetched before, and names them. If one's files have changed,
 * its approval lapses.
 */
export async function refreshSkills(app: App, chainId: string, signal?: AbortSignal): Promise<string[]> {
  const fetched = [...remoteSkillsOf(app, chainId)].filter(([, source]) =>
    isSkillFolder(downloadFolder(source, skillDownloads(app))),
  );
  for (const [, source] of fetched) await download(app, chainId, source, { replace: true, signal });
  app.changes.publish('chains');
  return fetched.map(([subject]) => subject);
}
