import type { Advice } from './wording.ts';

export type Severity = 'blocker' | 'warning' | 'note';

export interface FindingWording {
  severity: Severity;
  problem: Advice;
  remedy: Advice;
}
