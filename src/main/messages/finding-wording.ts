import type { Advice, Group } from './wording.ts';

export type Severity = 'blocker' | 'warning' | 'note';

export interface FindingWording {
  severity: Severity;
  problem: Advice;
  remedy: Advice;
  group?: Group;
  /** The field of a step that it concerns, where its parameters name neither a key nor a value. */
  field?: string;
}
