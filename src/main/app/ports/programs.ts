// The programs and the sandbox of one run, behind the chain's approvals.
import { isLocalFolder, isNetworkPath } from '../../adapters/paths.ts';
import type { Processes } from '../../adapters/processes/index.ts';
import { runProgram } from '../../adapters/programs/run-program.ts';
import type { Sandbox } from '../../adapters/sandbox/index.ts';
import type { ProgramPort, ProgramUse } from '../../engine/ports/programs.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import type { ApprovalGate } from '../approvals/gate.ts';
import { fullPath, programFinder, useFor, type FoundProgram } from '../approvals/programs.ts';
import type { OutsideStep } from '../approvals/survey.ts';
import { readOwnCommands } from '../tools/own-commands.ts';

export interface OpenPrograms extends ProgramPort {
  /** Undefined if the program is not installed. */
  find(use: ProgramUse): Promise<FoundProgram | undefined>;
  /** Waits until every workspace is removed. */
  close(): Promise<void>;
}

interface ProgramMeans {
  steps: readonly OutsideStep[];
  gate: ApprovalGate;
  processes: Processes;
  sandbox: Sandbox;
  trust: boolean;
}

export function openPrograms(
  app: App,
  { steps, gate, processes, sandbox, trust }: ProgramMeans,
): OpenPrograms {
  function usesOfChain(): ProgramUse[] {
    const needs = steps.flatMap((step) => step.needs.programs ?? []);
    try {
      const commands = readOwnCommands(app);
      return needs.flatMap((need) => useFor(need, commands) ?? []);
    } catch {
      // A faulty file of commands is reported by the steps that need it, and must not hold up the others.
      return needs.filter((need) => 'words' in need);
    }
  }
  const find = programFinder(processes, usesOfChain);
  const underWay = new Set<Promise<unknown>>();

  async function admit(use: ProgramUse): Promise<FoundProgram> {
    const found = await find(use);
    if (!found) throw new RepriseError('program-missing', { program: use.words[0] ?? '' });
    gate.require(found.request);
    const { folder } = found;
    if (folder === null || isNetworkPath(folder) || (await isLocalFolder(folder))) return found;
    throw new RepriseError('program-folder-missing', { folder });
  }

  return {
    isTrusted: trust,
    find,
    admit,
    fullPath,
    ownCommands: async () => readOwnCommands(app),
    runInSandbox: sandbox,
    async run(use, job, signal) {
      const { folder } = await admit(use);
      const running = runProgram(processes, use, { ...job, folder }, signal);
      underWay.add(running);
      return running.finally(() => underWay.delete(running));
    },
    async close() {
      await Promise.allSettled(underWay);
    },
  };
}
