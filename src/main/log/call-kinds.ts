// Every kind of contact with the outside, other than a model request. Runs store these names.

interface CallTraits {
  /** It may have acted even if it was cut short, so resuming warns before it is made again. */
  repeatCanHarm: boolean;
  /** While it is open the run waits, and it is shown as a question rather than among the calls. */
  asksPerson: boolean;
  /** The list in a step's needs that announces it to preflight and approvals. */
  need: string | null;
}

export const callKinds = {
  tool: { repeatCanHarm: true, asksPerson: false, need: 'tools' },
  mcp: { repeatCanHarm: true, asksPerson: false, need: 'servers' },
  skill: { repeatCanHarm: true, asksPerson: false, need: 'skills' },
  discovery: { repeatCanHarm: false, asksPerson: false, need: 'modules' },
  program: { repeatCanHarm: true, asksPerson: false, need: 'programs' },
  decision: { repeatCanHarm: false, asksPerson: false, need: 'decisions' },
  sandbox: { repeatCanHarm: false, asksPerson: false, need: null },
  confirmation: { repeatCanHarm: false, asksPerson: true, need: null },
  wait: { repeatCanHarm: false, asksPerson: false, need: null },
  draw: { repeatCanHarm: false, asksPerson: false, need: null },
  question: { repeatCanHarm: false, asksPerson: true, need: null },
} as const satisfies Record<string, CallTraits>;

export type CallKind = keyof typeof callKinds;

type AnyCall = { kind: CallKind | 'model' };

export const repeatCanHarm = ({ kind }: AnyCall): boolean =>
  kind !== 'model' && callKinds[kind].repeatCanHarm;

export const asksPerson = ({ kind }: AnyCall): boolean => kind !== 'model' && callKinds[kind].asksPerson;
