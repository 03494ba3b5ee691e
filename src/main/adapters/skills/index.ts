import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { OutputFile, SkillPort, SkillUse } from '../../engine/ports/skills.ts';
import { namesOf } from '../../engine/run-inputs.ts';
import { isNetworkPath, isWithin } from '../paths.ts';
import type { Web } from '../web/index.ts';
import { answerAgent, type SkillAgentScope } from './agent-functions.ts';
import { fetchSkill } from './download.ts';
import { isSkillFolder, readSkill } from './folder.ts';
import { locateSkill, type RemoteSource, type SkillPlaces } from './locate.ts';
import { createScriptRunner, refuseSandboxed } from './scripts.ts';
import { closeWorkspace, openWorkspace, type WorkspaceInput } from './workspace.ts';

/** Each throws unless the thing is approved. */
export interface SkillPermits {
  download(source: RemoteSource): void;
  skill(use: SkillUse, folder: string): Promise<void>;
  packages(use: SkillUse): void;
  copy(path: string): Promise<void>;
}

export interface SkillOptions extends SkillPlaces {
  web: Web;
  /** The folder of this run's workspaces. */
  workspaces: string;
  /** That folder, and those of the runs whose steps this one reuses. */
  readableFolders(): string[];
  files: readonly (WorkspaceInput & { path?: string | null; standsFor?: string })[];
  permits: SkillPermits;
  /** Whether the user has approved this very file for the chain. */
  isApprovedFile(path: string): Promise<boolean>;
  keepOutput(file: OutputFile): Promise<void>;
}

const realOrSame = (path: string): Promise<string> => realpath(path).catch(() => path);

export function createSkillPort(options: SkillOptions): SkillPort & { close(): Promise<void> } {
  const { permits, workspaces, files } = options;
  const scripts = createScriptRunner(options.processes, (use) => permits.packages(use));

  /** Every way to a skill's files leads through here. */
  async function approvedFolder(use: SkillUse, signal: AbortSignal): Promise<string> {
    const folder = await locateSkill(use.source, options);
    if (use.source.kind === 'remote' && !isSkillFolder(folder)) {
      permits.download(use.source);
      await fetchSkill(use.source, { ...options, signal });
    }
    await permits.skill(use, folder);
    return folder;
  }

  async function mayReach(real: string): Promise<boolean> {
    const attached = await Promise.all(files.flatMap(({ path }) => (path ? [realOrSame(path)] : [])));
    const folders = await Promise.all(options.readableFolders().map(realOrSame));
    return (
      folders.some((folder) => isWithin(folder, real)) ||
      attached.includes(real) ||
      options.isApprovedFile(real)
    );
  }

  return {
    load: async (use, signal) => readSkill(await approvedFolder(use, signal), use),

    async installPackages(use, signal) {
      await scripts.install(use, signal);
    },

    async runScript(use, { script, args, timeout }, signal) {
      const folder = await approvedFolder(use, signal);
      await readSkill(folder, use);
      return scripts.run(use, { folder, path: resolve(folder, script), args, timeout }, signal);
    },

    openWorkspace: (execution, { inputs, attached }) =>
      openWorkspace(
        join(
          workspaces,
          execution.replace(/[^\p{L}\p{N}-]/gu, (sign) => `_${sign.codePointAt(0)}_`),
        ),
        {
          inputs,
          originals: files.filter((file) =>
            namesOf(file).some((name) => attached.some((each) => each.normalize() === name.normalize())),
          ),
          permitCopy: async (path) =>
            (await mayReach(await realpath(path))) ? undefined : permits.copy(path),
        },
      ),

    async answer(use, root, call, signal) {
      if (call.name === 'run_script') refuseSandboxed(use);
      const folder = await realpath(await approvedFolder(use, signal));
      const runScript: SkillAgentScope['runScript'] = (path, args) =>
        scripts.run(use, { folder, path, args, timeout: call.timeout }, signal);
      return answerAgent(
        call,
        { skill: await readSkill(folder, use), folder, root, mayReach, runScript },
        signal,
      );
    },

    async closeWorkspace(root, keeping) {
      const outputs = await closeWorkspace(root, keeping);
      for (const file of outputs) await options.keepOutput(file);
      return outputs;
    },

    exists: async (path) => !isNetworkPath(path) && existsSync(path),
    close: () => scripts.close(),
  };
}
