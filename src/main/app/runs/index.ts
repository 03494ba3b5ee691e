export type { RunHost } from './execute.ts';
export { answerQuestion, liveRunCount, onRunNews, openQuestions } from './live.ts';
export { loadRun, type LoadedRun, type RunSummary } from '../history/load.ts';
export { runRecord } from '../history/record.ts';
export { blockedBy, startRun } from './start.ts';
