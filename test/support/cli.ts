import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const ownBin = fileURLToPath(new URL('../../bin/reprise.js', import.meta.url));

export interface CliOptions {
  home: string;
  cwd?: string;
  /** The launcher of another checkout. */
  bin?: string;
  env?: Record<string, string>;
  /** For its standard input. */
  input?: string | Uint8Array;
}

/** Starts the built command, for tests that signal it. */
export function startReprise(args: string[], { home, cwd, env, input, bin = ownBin }: CliOptions) {
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { ...process.env, ...env, REPRISE_HOME: home },
  });
  child.stdin.end(input);
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
    ([[code, signal], stdout, stderr]) => ({
      code: (code ?? signal) as number | string,
      stdout,
      stderr,
      json: () => JSON.parse(stdout),
    }),
  );
  return { child, ended };
}

/** Runs the built command to its end. */
export const reprise = (args: string[], options: CliOptions) => startReprise(args, options).ended;

/** The same command in this process, which is many times quicker. Paths must be absolute, and it takes no signal. */
export async function repriseInProcess(args: string[], { home, env }: Pick<CliOptions, 'home' | 'env'>) {
  const { runCommand } = await import('../../src/main/cli/run-command.ts');
  const printed = { stdout: '', stderr: '' };
  const code = await runCommand(args, {
    env: { ...process.env, ...env, REPRISE_HOME: home },
    stdout: { write: (text) => void (printed.stdout += text) },
    stderr: { write: (text) => void (printed.stderr += text) },
  });
  return { code, ...printed, json: () => JSON.parse(printed.stdout) };
}
