import type { ChangeTopic } from '../../main/app/changes.ts';
import type { Router } from '../../main/app/router.ts';

/** The areas of the router whose answers a change can alter. */
const areasOf: Record<ChangeTopic, (keyof Router)[]> = {
  chains: [
    'chains',
    'files',
    'preflight',
    'editor',
    'examples',
    'exchange',
    'housekeeping',
    'approvals',
    'tools',
    'runs',
  ],
  runs: ['runs', 'answers', 'batches', 'examples', 'chains', 'housekeeping'],
  batches: ['batches', 'examples'],
  settings: ['settings', 'models', 'approvals', 'tools', 'preflight', 'editor'],
  scans: ['scans'],
  backups: ['housekeeping'],
  unsaved: ['unsaved'],
};

export const staleAreas = (topics: readonly ChangeTopic[]): (keyof Router)[] =>
  topics.flatMap((topic) => areasOf[topic]);
