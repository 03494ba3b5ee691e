import type { SkillUse } from '../../../engine/ports/skills.ts';
import type { Finding, FindingCode } from '../../../messages/findings/index.ts';
import { finding } from '../../../messages/findings/index.ts';
import type { ApprovalKind, ApprovalRequest } from '../../approvals/approvables.ts';
import type { ApprovalState, ApprovalGate } from '../../approvals/gate.ts';
import type { StepPlace } from '../../approvals/survey.ts';

/** One thing outside Reprise that the chain will use. */
export interface OutsideUse {
  kind: ApprovalKind;
  /** The exact command, address, folder or name. */
  subject: string;
  /** What the chain or the skill calls it, or where a tool comes from. */
  label: string | null;
  details: string[];
  /** The steps of the top chain. */
  steps: number[];
  /** Null if it needs none. */
  approval: { state: ApprovalState; digest: string } | null;
}

export interface OutsideCheck {
  /** One that an approval would settle has the `kind`, `subject` and `digest` to approve among its `params`. */
  findings: Finding[];
  touches: OutsideUse[];
  /** Whether a tool file failed to load, so that tools which seem unknown may not be. */
  toolsIncomplete: boolean;
  /** The servers and skills that are not on this machine, under CARL's names. */
  absent: { servers: string[]; skills: string[] };
  /** What a model will be shown of a skill, if it could be read. */
  instructionsOf: (skill: SkillUse) => string | undefined;
}

export type ApprovalCode = Extract<FindingCode, `approve-${string}`>;

export interface OutsideNotes extends OutsideCheck {
  /** A finding is made once, at the first step that it concerns. */
  say(found: Finding, place?: StepPlace): void;
  keepInstructions(skill: SkillUse, text: string): void;
  touch(touch: Omit<OutsideUse, 'steps'>, place: StepPlace): void;
  /** Lists the thing and, unless it is approved, asks for approval. Says whether it may be used. */
  ask(code: ApprovalCode, thing: ApprovalRequest, place: StepPlace, label?: string): boolean;
}

export function createReport(gate: ApprovalGate): OutsideNotes {
  const said = new Set<string>();
  const touched = new Map<string, OutsideUse>();
  const instructions = new Map<string, string>();
  const keyOf = ({ source, cleaning }: SkillUse): string => JSON.stringify([source, cleaning]);
  const report: OutsideNotes = {
    findings: [],
    touches: [],
    toolsIncomplete: false,
    absent: { servers: [], skills: [] },
    instructionsOf: (skill) => instructions.get(keyOf(skill)),
    keepInstructions: (skill, text) => void instructions.set(keyOf(skill), text),
    say(found, place) {
      if (!said.has(found.message)) report.findings.push({ ...found, ...place });
      said.add(found.message);
    },
    touch(touch, { step }) {
      const key = `${touch.kind} ${touch.subject}`;
      const known = touched.get(key) ?? { ...touch, steps: [] };
      if (!touched.has(key)) report.touches.push(known);
      touched.set(key, known);
      if (known.steps.at(-1) !== step) known.steps.push(step);
    },
    ask(code, thing, place, label) {
      const { kind, subject, digest, details } = thing;
      const state = touched.get(`${kind} ${subject}`)?.approval?.state ?? gate.stateOf(thing);
      report.touch({ kind, subject, details, label: label ?? null, approval: { state, digest } }, place);
      if (state === 'approved' || state === 'trusted') return true;
      report.say({ ...finding(code, { subject }), params: { kind, subject, digest } }, place);
      if (state === 'lapsed') report.say(finding('approval-lapsed', { subject }), place);
      return false;
    },
  };
  return report;
}
