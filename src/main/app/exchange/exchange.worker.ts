import type { BulkWatch } from '../../library/progress.ts';
import type { App } from '../app.ts';
import { getChain } from '../chains/index.ts';
import { safeFileName } from '../file-name.ts';
import type { ProgressWatch } from '../streams.ts';
import { serveJobs } from '../threads.ts';
import { importAll, type ImportProgress, type ImportRequest } from './import/index.ts';
import { summariseImport } from './import/summary.ts';

export const jobs = {
  import: async (app: App, request: ImportRequest, watch: ProgressWatch<ImportProgress>) =>
    summariseImport(await importAll(app, request, watch)),

  bundle: async (
    app: App,
    order: { chainIds: string[]; withRuns?: boolean; path: string },
    watch: BulkWatch,
  ) => {
    const { exportBundle } = await import('./export-bundle.ts');
    const chains = order.chainIds.map((id) => getChain(app, id));
    const { notes } = await exportBundle(app, chains, order, watch);
    return { name: safeFileName(chains.length === 1 ? (chains[0]?.name ?? '') : 'chains', 'tar.gz'), notes };
  },
};

void serveJobs(jobs);
