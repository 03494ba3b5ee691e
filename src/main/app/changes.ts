import type { Library } from '../library/library.ts';

export const topics = ['chains', 'runs', 'batches', 'settings'] as const;
export type ChangeTopic = (typeof topics)[number];

/** Tells open windows which of their lists are out of date. */
export interface ChangeFeed {
  publish(...changed: ChangeTopic[]): void;
  /** Changes arrive in bunches, at most a few a second. Returns the way to stop. */
  subscribe(listener: (changed: ChangeTopic[]) => void): () => void;
  close(): void;
}

const intervalMs = 250;

export function createChangeFeed({ sqlite }: Library): ChangeFeed {
  const listeners = new Set<(changed: ChangeTopic[]) => void>();
  const pending = new Set<ChangeTopic>();
  let timer: NodeJS.Timeout | undefined;
  let seenVersion: unknown;

  // This number moves only when another connection commits. What that one wrote is unknown, so all is stale.
  function readVersion(): unknown {
    try {
      return sqlite.pragma('data_version', { simple: true });
    } catch {
      // Whatever is wrong with the library, the next request will report it.
      return seenVersion;
    }
  }

  function deliver(): void {
    const version = readVersion();
    const changed = topics.filter((topic) => version !== seenVersion || pending.has(topic));
    seenVersion = version;
    pending.clear();
    if (changed.length > 0) for (const listener of listeners) listener(changed);
  }

  return {
    publish(...changed) {
      if (listeners.size > 0) for (const topic of changed) pending.add(topic);
    },
    subscribe(listener) {
      if (listeners.size === 0) {
        seenVersion = readVersion();
        timer = setInterval(deliver, intervalMs).unref();
      }
      listeners.add(listener);
      return () => {
        if (listeners.delete(listener) && listeners.size === 0) clearInterval(timer);
      };
    },
    close: () => clearInterval(timer),
  };
}
