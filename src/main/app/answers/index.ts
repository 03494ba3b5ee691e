export { loadRun } from '../history/load.ts';
export { answerFile } from './answer-file.ts';
export { askAboutRun } from './ask.ts';
export { publicClaim, sourcesIn } from './sources.ts';
