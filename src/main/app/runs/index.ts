export type { RunHost } from './execute.ts';
export { answerQuestion, liveRunCount, onRunNews, openQuestions } from './live.ts';
export { loadRun, type LoadedRun, type RunSummary } from './load.ts';
export { runRecord } from './record.ts';
export { blockedBy, startRun } from './start.ts';
