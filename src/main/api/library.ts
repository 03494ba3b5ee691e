import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { App, Environment } from '../app/app.ts';
import { RepriseError } from '../messages/errors/index.ts';
import { chainText, type Chain } from './chain.ts';

const oldestNode = 24;

/**
 * Does some work with the chain in a library: the given one, or else one that is removed afterwards. That way a
 * program goes through the very code that the window and the command do.
 */
export async function withSavedChain<Result>(
  chain: Chain,
  { home, env }: { home?: string; env?: Environment },
  work: (app: App, saved: { id: string; isLatest: boolean }) => Promise<Result>,
): Promise<Result> {
  // The SQLite driver would crash an older Node, so nothing that uses it is loaded before this.
  if (Number.parseInt(process.versions.node) < oldestNode)
    throw new RepriseError('api-needs-newer-node', { needed: oldestNode, found: process.version });
  const [{ openApp }, { getChain, saveChain }] = await Promise.all([
    import('../app/app.ts'),
    import('../app/chains/index.ts'),
  ]);
  const folder = home ?? (await mkdtemp(join(tmpdir(), 'reprise-')));
  let app: App | undefined;
  try {
    app = openApp({ home: folder, env });
    const { id, versionNumber } = await saveChain(app, { text: chainText(chain), path: chain.source?.path });
    return await work(app, { id, isLatest: getChain(app, id).versionNumber === versionNumber });
  } finally {
    await app?.close();
    if (home === undefined) await rm(folder, { recursive: true, force: true });
  }
}
