import type { Wording } from './wording.ts';

export type Severity = 'blocker' | 'warning' | 'note';

export interface FindingWording {
  severity: Severity;
  problem: Wording;
  remedy: Wording;
}
