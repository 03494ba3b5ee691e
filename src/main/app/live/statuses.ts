import { noticeInterrupted } from '../../library/runs/rows.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';

/** Call it before reading statuses: a run whose process was killed could not record that itself. */
export function refreshStatuses(app: App): void {
  try {
    if (noticeInterrupted(app.library).length > 0) app.changes.publish('runs');
  } catch (error) {
    // A full disk must not keep the history from being read.
    if (!(error instanceof RepriseError)) throw error;
  }
}
