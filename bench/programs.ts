import { execFile, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const benchFile = (...parts: string[]): string => join(import.meta.dirname, ...parts);
export const launcher = benchFile('..', 'bin', 'reprise.js');

/** A developer's own model, key, proxy and tracing must never take part. */
export function environment(own: Record<string, string> = {}): NodeJS.ProcessEnv {
  const isForeign = /^(OPENAI|LANGCHAIN|LANGSMITH|LANGFUSE|REPRISE)_|_API_KEY$|_PROXY$/i;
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

/** The command of a contender, or undefined if it is not installed. */
type Contender = string[] | undefined;

function nodePeer(name: string, script: string): Contender {
  const isInstalled = existsSync(benchFile('peers', 'node_modules', name));
  return isInstalled ? [process.execPath, benchFile('peers', script)] : undefined;
}

function findCarl(): Contender {
  const python = process.env.CARL_PYTHON ?? 'python3';
  const check = "import importlib.metadata as m; assert m.version('mmar-carl') == '0.4.0'";
  return spawnSync(python, ['-c', check]).status === 0 ? [python, benchFile('peers', 'carl.py')] : undefined;
}

export const reprise = [process.execPath, benchFile('run-reprise.ts')];

export const peers = {
  CARL: findCarl(),
  LangGraph: nodePeer('@langchain/langgraph', 'langgraph.ts'),
  Rivet: nodePeer('@ironclad/rivet-core', 'rivet.ts'),
};
