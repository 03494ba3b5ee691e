import { noticeInterrupted } from '../../library/runs/rows.ts';
import type { App } from '../app.ts';

/** Call it before reading statuses: a run whose process was killed could not record that itself. */
export function refreshStatuses({ library, changes }: App): void {
  function notice(): void {
    if (noticeInterrupted(library).length > 0) changes.publish('runs');
  }
  // Neither a taken lock nor a full disk may keep the history from being read. The next call tries again.
  library.whenFree(notice, { waitMs: 0 }).catch(() => {});
}
