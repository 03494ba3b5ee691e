import { changeMark } from '../library/change-marks.ts';
import type { Library } from '../library/library.ts';

/** `chains` is their documents, details, files and approvals. A chain's last run belongs to `runs`. */
export const topics = ['chains', 'runs', 'batches', 'settings', 'backups', 'unsaved', 'scans'] as const;
export type ChangeTopic = (typeof topics)[number];

/** Tells open windows which of their lists are out of date. */
export interface ChangeFeed {
  publish(...changed: ChangeTopic[]): void;
  /** Changes arrive in bunches, at most a few a second. Returns the way to stop. */
  subscribe(listener: (changed: ChangeTopic[]) => void): () => void;
  /** Delivers what is waiting, ahead of its time. */
  flush(): void;
  close(): void;
}

const intervalMs = 250;

export function createChangeFeed(library: Library): ChangeFeed {
  const listeners = new Set<(changed: ChangeTopic[]) => void>();
  const pending = new Set<ChangeTopic>();
  let timer: NodeJS.Timeout | undefined;
  let seenVersion: unknown;
  const marks = { chains: '', settings: '' };

  function noticeOtherProcesses(): void {
    // This number moves only when another connection commits, which a run does at every step.
    const version = library.sqlite.pragma('data_version', { simple: true });
    const isForeign = version !== seenVersion;
    if (isForeign) pending.add('runs').add('batches');
    for (const part of ['chains', 'settings'] as const) {
      const mark = isForeign || pending.has(part) ? changeMark(library, part) : marks[part];
      if (mark !== marks[part]) pending.add(part);
      marks[part] = mark;
    }
    seenVersion = version;
  }

  function takeChanges(): ChangeTopic[] {
    try {
      noticeOtherProcesses();
    } catch {
      // Whatever is wrong with the library, the next request will report it.
    }
    return topics.filter((topic) => pending.delete(topic));
  }

  function deliver(): void {
    const changed = takeChanges();
    if (changed.length > 0) for (const listener of listeners) listener(changed);
  }

  return {
    publish(...changed) {
      if (listeners.size > 0) for (const topic of changed) pending.add(topic);
    },
    subscribe(listener) {
      if (listeners.size === 0) {
        takeChanges();
        timer = setInterval(deliver, intervalMs).unref();
      }
      listeners.add(listener);
      return () => {
        if (listeners.delete(listener) && listeners.size === 0) clearInterval(timer);
      };
    },
    flush: deliver,
    close: () => clearInterval(timer),
  };
}
