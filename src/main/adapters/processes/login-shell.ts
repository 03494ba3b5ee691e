// Version managers, keys and proxies are set up in the shell's start-up files, which a desktop launcher never reads.
import { execFile } from 'node:child_process';
import type { Environment } from '../environment.ts';

/** Whether the user's shell has had its say already. Every terminal sets this variable, and no launcher does. */
export const isFromTerminal = (env: Environment): boolean => Boolean(env.TERM);

function askShell(shell: string, env: Environment): Promise<Environment> {
  return new Promise((done) => {
    // Detached, because an interactive shell would take over the terminal.
    const options = { env, timeout: 5000, killSignal: 'SIGKILL', detached: true } as const;
    const child = execFile(shell, ['-ilc', 'echo; /usr/bin/env'], options, (_error, output) => {
      const lines = output.matchAll(/^(\w+)=(.*)$/gm);
      done(Object.fromEntries(Array.from(lines, ([, name = '', value]) => [name, value])));
    });
    child.stdin?.end();
  });
}

const answers = new Map<string, Promise<Environment>>();

/** The variables of the user's login shell, or none if it does not answer. Asking is slow, so it is asked once. */
export async function loginVariables(env: Environment): Promise<Environment> {
  if (process.platform === 'win32' || !env.SHELL) return {};
  const key = JSON.stringify([env.SHELL, env.HOME]);
  const answer = answers.get(key) ?? askShell(env.SHELL, { ...env, PATH: '/usr/bin:/bin:/usr/sbin:/sbin' });
  answers.set(key, answer);
  return answer;
}

/** The environment, with what it lacks of the variables that Reprise would have had in a terminal. */
export async function withLoginVariables(env: Environment): Promise<Environment> {
  return { ...(!isFromTerminal(env) && (await loginVariables(env))), ...env };
}
