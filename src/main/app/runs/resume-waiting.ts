import { runWithId } from '../../library/runs/rows.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { markWaiting, runsLeftWaiting } from '../live/left-waiting.ts';
import { startRun } from './start.ts';

async function resume(app: App, id: string): Promise<void> {
  if (runWithId(app.library, id)?.deletedAt === null)
    await startRun(app, { resume: id }, { awaitsEvents: true });
  else await app.library.whenFree(() => markWaiting(app.library, id, false));
}

/** A run that cannot go on now, as for want of a key, stays interrupted. Its Resume then says why. */
export async function resumeWaitingRuns(app: App): Promise<void> {
  for (const id of runsLeftWaiting(app.library)) {
    await resume(app, id).catch((error: unknown) => {
      if (!(error instanceof RepriseError)) throw error;
    });
  }
}
