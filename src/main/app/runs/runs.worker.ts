import { serveJobs } from '../threads.ts';
import { jobs } from './whole-run.ts';

void serveJobs(jobs);
