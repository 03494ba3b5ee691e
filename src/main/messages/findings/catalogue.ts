import { chainFindings } from './chain.ts';
import { choosingFindings } from './choosing.ts';
import { dataStepFindings } from './data-step.ts';
import { fileFindings } from './file.ts';
import { flowFindings } from './flow.ts';
import { flowStepFindings } from './flow-step.ts';
import { modelFindings } from './model.ts';
import { modelStepFindings } from './model-step.ts';
import { namedInputFindings } from './named-input.ts';
import { outsideFindings } from './outside.ts';
import { programFindings } from './program.ts';
import { readingFindings } from './reading.ts';
import { referenceFindings } from './reference.ts';
import { runFindings } from './run.ts';

export const findings = {
  ...chainFindings,
  ...choosingFindings,
  ...dataStepFindings,
  ...fileFindings,
  ...flowFindings,
  ...flowStepFindings,
  ...modelFindings,
  ...modelStepFindings,
  ...namedInputFindings,
  ...outsideFindings,
  ...programFindings,
  ...readingFindings,
  ...referenceFindings,
  ...runFindings,
};
