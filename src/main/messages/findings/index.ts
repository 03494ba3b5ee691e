import type { FindingWording, Severity } from '../finding-wording.ts';
import { fill, type Language, type Params, type ParamsArgument } from '../wording.ts';
import { chainFindings } from './chain.ts';
import { dataStepFindings } from './data-step.ts';
import { fileFindings } from './file.ts';
import { flowFindings } from './flow.ts';
import { modelFindings } from './model.ts';
import { modelStepFindings } from './model-step.ts';
import { outsideFindings } from './outside.ts';
import { referenceFindings } from './reference.ts';
import { runFindings } from './run.ts';

const findings = {
  ...chainFindings,
  ...dataStepFindings,
  ...fileFindings,
  ...flowFindings,
  ...modelFindings,
  ...modelStepFindings,
  ...outsideFindings,
  ...referenceFindings,
  ...runFindings,
};

export type FindingCode = keyof typeof findings;

/** One thing that preflight has to say. */
export interface Finding {
  severity: Severity;
  code: FindingCode;
  params: Params;
  /** The problem and its remedy, in English, as the command line says them. */
  message: string;
  /** The step of the top chain that it concerns. */
  step?: number;
  /** For a nested step: the way down from `step`, such as `3 › legal › 2`. */
  path?: string;
  file?: string;
}

export function describeFinding(
  { code, params }: Pick<Finding, 'code' | 'params'>,
  language: Language,
): { problem: string; remedy: string } {
  const { problem, remedy } = findings[code];
  return { problem: fill(problem[language], params), remedy: fill(remedy[language], params) };
}

export function finding<Code extends FindingCode>(
  code: Code,
  ...[given]: ParamsArgument<(typeof findings)[Code]['problem' | 'remedy'][Language]>
): Finding {
  const params = given ?? {};
  const { severity, problem, remedy }: FindingWording = findings[code];
  const message = [problem, remedy].map(({ en, terminal = en }) => fill(terminal, params)).join(' ');
  return { severity, code, params, message };
}
