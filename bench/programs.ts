import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

const benchFile = (...parts: string[]): string => join(import.meta.dirname, ...parts);
export const launcher = benchFile('..', 'bin', 'reprise.js');

/** A developer's own model, key, proxy and tracing must never take part. */
export function environment(own: Record<string, string> = {}): NodeJS.ProcessEnv {
  const isForeign = /^(OPENAI|LANGFUSE|REPRISE)_|_API_KEY$|_PROXY$/i;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isForeign.test(name))),
    ...own,
  };
}

/** Gives what a program prints, and throws if it fails. */
export async function outputOf(
  [program = '', ...args]: string[],
  env?: Record<string, string>,
): Promise<string> {
  return (await promisify(execFile)(program, args, { env: environment(env), maxBuffer: 2 ** 28 })).stdout;
}

/** Undefined if it is not installed. */
function findCarl(): string[] | undefined {
  const python = process.env.CARL_PYTHON ?? 'python3';
  const check = "import importlib.metadata as m; assert m.version('mmar-carl') == '0.4.0'";
  return spawnSync(python, ['-c', check]).status === 0 ? [python, benchFile('run-carl.py')] : undefined;
}

export const reprise = [process.execPath, benchFile('run-reprise.ts')];

export const carl = findCarl();
