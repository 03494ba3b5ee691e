import type { SkillUse } from '../../../engine/ports/skills.ts';
import type { Approvable } from '../../../library/approvals.ts';
import { finding, type Finding, type FindingCode } from '../../../messages/findings/index.ts';
import type { ApprovalKind, ApprovalRequest } from '../../approvals/approvables.ts';
import type { ApprovalState, ApprovalGate } from '../../approvals/gate.ts';
import type { StepPlace } from '../../approvals/survey.ts';

/** One thing outside Reprise that the chain will use. */
export interface OutsideUse extends Pick<ApprovalRequest, 'details' | 'unenforced'> {
  kind: ApprovalKind;
  /** The exact command, address, folder or name. */
  subject: string;
  /** What the chain or the skill calls it, or where a tool comes from. */
  label: string | null;
  /** The steps of the top chain. */
  steps: number[];
  /** Null if it needs none. */
  approval: { state: ApprovalState; digest: string } | null;
}

/** `approval` is what the user must approve to settle it. */
export type ApprovableFinding = Finding & { approval?: Approvable };

export interface OutsideCheck {
  findings: ApprovableFinding[];
  touches: OutsideUse[];
  /** Whether a tool file failed to load, so that tools which seem unknown may not be. */
  toolsIncomplete: boolean;
  /** What is not on this machine, under the names that the chain gives. */
  absent: Record<'servers' | 'keys' | 'skills' | 'programs' | 'codeProfiles', string[]>;
  /** What a model will be shown of a skill, if it could be read. */
  instructionsOf: (skill: SkillUse) => string | undefined;
}

export type ApprovalCode = Extract<FindingCode, `approve-${string}`>;

/** How the check of one step writes down what it learns. */
export interface StepNotes {
  /** A finding is made once, at the first step that it concerns. */
  say(found: ApprovableFinding): void;
  /** Lists something that needs no approval. */
  use(kind: ApprovalKind, subject: string, label: string | null): void;
  /** Lists it and, unless it is approved, asks for approval. */
  ask(code: ApprovalCode, request: ApprovalRequest, label?: string): void;
  lack(list: keyof OutsideCheck['absent'], name: string): void;
  keepInstructions(skill: SkillUse, text: string): void;
}

export function openNotes(gate: ApprovalGate): {
  at(place: StepPlace): StepNotes;
  result(): Omit<OutsideCheck, 'toolsIncomplete'>;
} {
  const findings = new Map<string, ApprovableFinding>();
  const uses = new Map<string, OutsideUse>();
  const absent: OutsideCheck['absent'] = {
    servers: [],
    keys: [],
    skills: [],
    programs: [],
    codeProfiles: [],
  };
  const instructions = new Map<string, string>();
  const keyOf = ({ source, cleaning }: SkillUse): string => JSON.stringify([source, cleaning]);

  function at(place: StepPlace): StepNotes {
    function say(found: ApprovableFinding): void {
      if (!findings.has(found.message)) findings.set(found.message, { ...found, ...place });
    }
    function list(use: Omit<OutsideUse, 'steps'>): void {
      const key = `${use.kind} ${use.subject}`;
      const known = uses.get(key) ?? { ...use, steps: [] };
      uses.set(key, known);
      if (known.steps.at(-1) !== place.step) known.steps.push(place.step);
    }
    return {
      say,
      use: (kind, subject, label) => list({ kind, subject, label, details: [], approval: null }),
      ask(code, request, label) {
        const { digest, ...shown } = request;
        const { kind, subject } = shown;
        const state = uses.get(`${kind} ${subject}`)?.approval?.state ?? gate.stateOf(request);
        list({ ...shown, label: label ?? null, approval: { state, digest } });
        if (state === 'approved' || state === 'trusted') return;
        say({ ...finding(code, { subject }), approval: { kind, subject, digest } });
        if (state === 'lapsed') say(finding('approval-lapsed', { subject }));
      },
      lack: (kind, name) => void absent[kind].push(name),
      keepInstructions: (skill, text) => void instructions.set(keyOf(skill), text),
    };
  }

  return {
    at,
    result: () => ({
      findings: [...findings.values()],
      touches: [...uses.values()],
      absent,
      instructionsOf: (skill) => instructions.get(keyOf(skill)),
    }),
  };
}
