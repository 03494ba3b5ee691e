import { choosingFailures } from '../failures/choosing.ts';
import { chainFaults } from '../failures/fault.ts';
import { fileToolFailures } from '../failures/file-tool.ts';
import { flowFailures } from '../failures/flow.ts';
import { mismatches } from '../failures/mismatch.ts';
import { outsideFailures } from '../failures/outside.ts';
import { programFailures } from '../failures/program.ts';
import { pythonFailures } from '../failures/python.ts';
import { readingFailures } from '../failures/reading.ts';
import { runFailures } from '../failures/run.ts';
import { stepFailures } from '../failures/step.ts';
import { answerErrors } from './answer.ts';
import { batchErrors } from './batch.ts';
import { assistantErrors } from './assistant.ts';
import { chainErrors } from './chain.ts';
import { documentErrors } from './document.ts';
import { draftErrors } from './draft.ts';
import { exampleErrors } from './example.ts';
import { exchangeErrors } from './exchange.ts';
import { hostErrors } from './host.ts';
import { libraryErrors } from './library.ts';
import { modelErrors } from './model.ts';
import { namedInputErrors } from './named-input.ts';
import { outsideErrors } from './outside.ts';
import { requestErrors } from './request.ts';
import { runErrors } from './run.ts';
import { scanErrors } from './scan.ts';

export const errors = {
  ...answerErrors,
  ...batchErrors,
  ...assistantErrors,
  ...chainErrors,
  ...documentErrors,
  ...draftErrors,
  ...exampleErrors,
  ...exchangeErrors,
  ...hostErrors,
  ...libraryErrors,
  ...modelErrors,
  ...namedInputErrors,
  ...outsideErrors,
  ...runErrors,
  ...requestErrors,
  ...scanErrors,
  ...readingFailures,
  ...runFailures,
  ...stepFailures,
  ...choosingFailures,
  ...fileToolFailures,
  ...flowFailures,
  ...mismatches,
  ...pythonFailures,
  ...outsideFailures,
  ...programFailures,
  ...chainFaults,
};
