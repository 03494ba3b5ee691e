import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import type { ScriptRun, SkillUse } from '../../engine/ports/skills.ts';
import { withTimeLimit } from '../../engine/timing.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { expandHome, isLocalFile } from '../paths.ts';
import type { Processes } from '../processes/index.ts';
import { interpreterOf } from './interpreter.ts';

export interface ScriptRunner {
  /** Installs the packages once for the run, and gives their folder. */
  install(use: SkillUse, signal: AbortSignal): Promise<string>;
  run(
    use: SkillUse,
    script: { folder: string; path: string; args: string[]; timeout: number },
    signal: AbortSignal,
  ): Promise<ScriptRun>;
  close(): Promise<void>;
}

export function refuseSandboxed({ sandbox }: SkillUse): void {
  if (sandbox) throw new RepriseError('skill-needs-sandbox', { runtime: sandbox });
}

export function createScriptRunner(
  processes: Processes,
  permitPackages: (use: SkillUse) => void,
): ScriptRunner {
  const installed = new Map<string, Promise<string>>();
  const folders: string[] = [];
  const programFor = async (program: string): Promise<string> =>
    program === 'python' ? processes.python() : program;

  async function installAnew(use: SkillUse, signal: AbortSignal): Promise<string> {
    permitPackages(use);
    const folder = await mkdtemp(join(tmpdir(), 'reprise-packages-'));
    folders.push(folder);
    const args = ['-m', 'pip', 'install', '--quiet', '--no-input', '--target', folder, '--', ...use.packages];
    const { code, stderr } = await processes.run(await programFor(use.python), args, { signal });
    if (code === 0) return folder;
    throw new RepriseError('packages-not-installed', {
      packages: use.packages.join(', '),
      cause: stderr.trim().slice(-2000),
    });
  }

  function install(use: SkillUse, signal: AbortSignal): Promise<string> {
    const key = JSON.stringify([use.python, use.packages]);
    // An earlier step's attempt may have been cancelled with that step.
    const folder = installed.get(key)?.catch(() => installAnew(use, signal)) ?? installAnew(use, signal);
    installed.set(key, folder);
    return folder;
  }

  return {
    install,
    async run(use, { folder, path, args, timeout }, signal) {
      refuseSandboxed(use);
      if (!(await isLocalFile(path))) throw new RepriseError('skill-script-missing', { script: path });
      const cwd = use.workingFolder ? resolve(expandHome(use.workingFolder)) : folder;
      if (!(await stat(cwd).catch(() => undefined))?.isDirectory())
        throw new RepriseError('skill-working-folder-missing', { folder: cwd });
      const packages = use.packages.length > 0 && (await install(use, signal));
      const env = {
        PYTHONIOENCODING: 'utf-8',
        // Compiled files would change the skill's folder, and so end its approval.
        PYTHONDONTWRITEBYTECODE: '1',
        ...(packages && { PYTHONPATH: [packages, processes.env.PYTHONPATH].filter(Boolean).join(delimiter) }),
      };
      const [interpreter, ...options] = await interpreterOf(path, use.python);
      const program = await programFor(interpreter);
      return withTimeLimit(
        { seconds: timeout, what: message('the-script', { name: basename(path) }) },
        signal,
        (limited) => processes.run(program, [...options, path, ...args], { cwd, env, signal: limited }),
      );
    },
    async close() {
      await Promise.all(folders.map((folder) => rm(folder, { recursive: true, force: true })));
    },
  };
}
