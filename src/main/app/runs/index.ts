export type { RunHost } from './execute.ts';
export { answerQuestion, liveRunCount, onRunNews, openQuestions, sendEvent } from './live.ts';
export { loadRun, type LoadedRun } from '../history/load.ts';
export type { RunSummary } from '../live/run-summary.ts';
export { runRecord } from '../history/record.ts';
export { resumeWaitingRuns } from './resume-waiting.ts';
export { blockedBy, startRun } from './start.ts';
