import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { App, Environment } from '../app/app.ts';
import { RepriseError } from '../messages/errors/index.ts';
import { chainText, type Chain } from './chain.ts';

const oldestNode = 24;

interface Place {
  home?: string;
  env?: Environment;
}

/**
 * Does some work in a library: the given one, or else one that is removed afterwards. That way a program goes through
 * the very code that the window and the command do.
 */
export async function withApp<Result>(
  { home, env }: Place,
  work: (app: App) => Promise<Result>,
): Promise<Result> {
  // The SQLite driver would crash an older Node, so nothing that uses it is loaded before this.
  if (Number.parseInt(process.versions.node) < oldestNode)
    throw new RepriseError('api-needs-newer-node', { needed: oldestNode, found: process.version });
  const { openApp } = await import('../app/app.ts');
  const folder = home ?? (await mkdtemp(join(tmpdir(), 'reprise-')));
  let app: App | undefined;
  try {
    app = openApp({ home: folder, env });
    return await work(app);
  } finally {
    await app?.close();
    if (home === undefined) await rm(folder, { recursive: true, force: true });
  }
}

export function withSavedChain<Result>(
  chain: Chain,
  place: Place,
  work: (app: App, saved: { id: string; isLatest: boolean }) => Promise<Result>,
): Promise<Result> {
  return withApp(place, async (app) => {
    const { getChain, saveChain } = await import('../app/chains/index.ts');
    const { id, versionNumber } = await saveChain(app, { text: chainText(chain), path: chain.source?.path });
    return work(app, { id, isLatest: getChain(app, id).versionNumber === versionNumber });
  });
}
