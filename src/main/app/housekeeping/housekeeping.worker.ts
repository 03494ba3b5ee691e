import type { BulkWatch } from '../../library/progress.ts';
import type { App } from '../app.ts';
import { serveJobs } from '../threads.ts';
import { backUpLibrary, restoreLibrary } from './backup.ts';
import { deleteItems, emptyBin, restoreItems, type ChainAndRunIds } from './bin.ts';
import { checkLibrary, storageReport } from './storage.ts';

export const jobs = {
  backUp: backUpLibrary,
  restore: ({ home }: App, { path, name }: { path: string; name?: string }, watch: BulkWatch) =>
    restoreLibrary(home, path, { ...watch, name }),
  deleteItems: (app: App, items: ChainAndRunIds & { withRuns?: boolean }) => deleteItems(app, items, items),
  restoreItems,
  emptyBin,
  storageReport,
  checkLibrary,
};

void serveJobs(jobs);
