import { workerFile } from '../../package-files.ts';
import { jobsIn } from '../threads.ts';
import type { jobs } from './housekeeping.worker.ts';

export const inThread = jobsIn<typeof jobs>(workerFile('./housekeeping.worker.ts', import.meta.url));
