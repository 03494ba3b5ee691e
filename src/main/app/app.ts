import envPaths from 'env-paths';
import type { LimitFunction } from 'p-limit';
import { resolve } from 'node:path';
import type { StartSandbox } from '../adapters/sandbox/index.ts';
import type { ToolListings } from '../adapters/tools/toolbox.ts';
import { openLibrary, type Library } from '../library/library.ts';
import type { Environment } from '../adapters/environment.ts';
import type { TokenSource } from '../adapters/model/http.ts';
import type { ServerInfo, ServerTrouble } from '../adapters/model/server-info.ts';
import { expandHome } from '../adapters/paths.ts';
import { createChangeFeed, type ChangeFeed } from './changes.ts';
import { cancelAllJobs, type LiveJobs } from './live/jobs.ts';
import { Recognitions } from './live/recognitions.ts';

export { explainStorageFailure } from '../library/failures.ts';

export type { Environment };

/** One open library and what lives as long as it does. Every function of the app layer takes this first. */
export interface App {
  /** The library's folder. */
  home: string;
  env: Environment;
  /** The host's own way to start the sandbox's process, if Node's will not do. */
  startSandbox?: StartSandbox;
  library: Library;
  changes: ChangeFeed;
  live: LiveJobs;
  /** The threads and transfers that are going on. */
  bulkWork: Set<{ cancel(): Promise<unknown> }>;
  /** By account: the keys that last until the app closes, for systems with no key store. */
  keysInMemory: Map<string, string>;
  /** By a model server's address: the limit on requests for parts, which all runs share. */
  serverTurns: Map<string, LimitFunction>;
  /** What spares a repeated preflight from asking a server, or loading a tool file, again. */
  recent: {
    serverInfo: Map<string, Promise<ServerInfo | ServerTrouble>>;
    tokens: Map<string, TokenSource>;
    toolListings: ToolListings;
  };
  /** Cancels the batches and the runs and waits for them, then stops the change feed, then closes the library. */
  close(): Promise<void>;
}

export interface AppOptions {
  home?: string;
  env?: Environment;
  startSandbox?: StartSandbox;
}

export function findHome({ home, env = process.env }: AppOptions): string {
  return resolve(expandHome(home || env.REPRISE_HOME || envPaths('reprise', { suffix: '' }).data));
}

export function openApp(options: AppOptions = {}): App {
  const library = openLibrary(findHome(options));
  const changes = createChangeFeed(library);
  const live: LiveJobs = {
    runs: new Map(),
    batches: new Map(),
    recognitions: new Recognitions(),
    newsListeners: new Set(),
    isClosing: false,
  };
  const bulkWork: App['bulkWork'] = new Set();
  live.recognitions.subscribe(() => changes.publish('scans'));
  async function close(): Promise<void> {
    await Promise.all([cancelAllJobs(live), ...Array.from(bulkWork, (job) => job.cancel())]);
    changes.close();
    library.close();
  }
  let closing: Promise<void> | undefined;
  return {
    home: library.home,
    env: options.env ?? process.env,
    startSandbox: options.startSandbox,
    library,
    changes,
    live,
    bulkWork,
    keysInMemory: new Map(),
    serverTurns: new Map(),
    recent: { serverInfo: new Map(), tokens: new Map(), toolListings: new Map() },
    close: () => (closing ??= close()),
  };
}
