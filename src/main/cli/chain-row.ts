// How commands show a chain. Scripts rely on the keys of the JSON.
import type { App } from '../app/app.ts';
import type { ChainSummary } from '../app/chains/index.ts';
import type { JsonObject } from '../chain/json.ts';
import type { Cli } from './cli.ts';
import { oneLine } from './text.ts';

export const chainHelp = "the chain's id, its name or its file";

export function chainJson(chain: ChainSummary): JsonObject {
  const { id, name, description, tags, task, files, lastRun } = chain;
  return {
    id,
    name,
    description,
    tags,
    task,
    files,
    steps: chain.stepCount,
    runs: chain.runCount,
    favourite: chain.isFavourite,
    version: chain.versionNumber,
    last_run: lastRun && {
      id: lastRun.id,
      status: lastRun.status,
      started_at: new Date(lastRun.startedAt).toISOString(),
    },
  };
}

function describeChain(chain: ChainSummary): string {
  const facts = {
    Id: chain.id,
    About: chain.description,
    Task: chain.task,
    Tags: chain.tags.join(', '),
    Files: chain.files.map(({ name }) => name).join(', '),
    Steps: `${chain.stepCount} (version ${chain.versionNumber})`,
    Runs: chain.lastRun ? `${chain.runCount} (last: ${chain.lastRun.status})` : 'none',
  };
  const lines = Object.entries(facts)
    .filter(([, value]) => value)
    .map(([label, value]) => `  ${label.padEnd(6)} ${oneLine(value, 400)}`);
  return [`${oneLine(chain.name, 400)}${chain.isFavourite ? ' ★' : ''}`, ...lines].join('\n');
}

/** Finds the chain, lets `change` work on it, and prints it as it then is. */
export async function withChain(
  cli: Cli,
  chain: string,
  change?: (app: App, id: string) => unknown,
): Promise<void> {
  const { chainSummary, findChain } = await import('../app/chains/index.ts');
  const app = await cli.app();
  const { id } = await findChain(app, chain);
  await change?.(app, id);
  printChain(cli, chainSummary(app, id));
}

export function printChain(cli: Cli, summary: ChainSummary): void {
  cli.print(chainJson(summary), () => describeChain(summary));
}
