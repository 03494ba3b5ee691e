import { serveJobs } from '../threads.ts';
import { exportTable } from './table-export.ts';

void serveJobs({ exportTable });
