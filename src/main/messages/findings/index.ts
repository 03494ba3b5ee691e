import { adviceOf, type FindingWording, type Severity } from '../finding-wording.ts';
import { fill } from '../index.ts';
import type { Language, Params, ParamsArgument } from '../wording.ts';
import { findings } from './catalogue.ts';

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
  /** The named input whose value it concerns. */
  input?: string;
}

export function describeFinding(
  { code, params }: Pick<Finding, 'code' | 'params'>,
  language: Language,
): { problem: string; remedy: string } {
  const { problem, remedy } = adviceOf(findings[code], params);
  return { problem: fill(problem, params, language), remedy: fill(remedy, params, language) };
}

export function finding<Code extends FindingCode>(
  code: Code,
  ...[given]: ParamsArgument<(typeof findings)[Code]['problem' | 'remedy'][Language]>
): Finding {
  const params = given ?? {};
  const { severity } = findings[code];
  const { problem, remedy } = adviceOf(findings[code], params);
  const message = [problem, remedy].map((part) => fill(part, params, 'terminal')).join(' ');
  return { severity, code, params, message };
}

export function fieldOfFinding(code: FindingCode): string | undefined {
  const { field }: FindingWording = findings[code];
  return field;
}
