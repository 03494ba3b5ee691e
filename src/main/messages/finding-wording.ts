import type { Advice, Group, Params } from './wording.ts';

export type Severity = 'blocker' | 'warning' | 'note';

export interface FindingWording {
  severity: Severity;
  problem: Advice;
  remedy: Advice;
  /** Said instead where the finding has this parameter. */
  given?: { param: string; problem: Advice; remedy: Advice };
  group?: Group;
  /** The field of a step that it concerns, where its parameters name neither a key nor a value. */
  field?: string;
}

export function adviceOf(wording: FindingWording, params: Params): { problem: Advice; remedy: Advice } {
  return wording.given && wording.given.param in params ? wording.given : wording;
}
