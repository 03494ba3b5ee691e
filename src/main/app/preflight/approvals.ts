import { approvalState, listApprovals, type Approvable } from '../../library/approvals.ts';
import type { App } from '../app.ts';
import type { ApprovalState } from '../approvals/gate.ts';
import { getChain } from '../chains/index.ts';
import { fileApprovals } from '../files/index.ts';
import { openOutside } from '../ports/outside.ts';
import { checkOutside } from './outside/check.ts';
import type { OutsideUse } from './outside/notes.ts';

export interface ChainApproval extends Approvable, Pick<OutsideUse, 'details' | 'unenforced'> {
  state: ApprovalState;
  /** Whether the chain asks for it. A host approved by name does not, nor does what the chain no longer names. */
  isAsked: boolean;
}

const isSame = (left: Approvable, right: Approvable): boolean =>
  left.kind === right.kind && left.subject === right.subject;

/** What the chain asks for, and then whatever else it has been given. */
export async function chainApprovals(
  app: App,
  chainId: string,
  toolFiles: string[] = [],
): Promise<ChainApproval[]> {
  const { chain, task } = getChain(app, chainId);
  const outside = await openOutside(app, { chain, chainId, toolFiles });
  const { touches } = await checkOutside(app, outside, { input: task, files: [] }).finally(() =>
    outside.close(),
  );
  const reached = touches.flatMap(({ kind, subject, details, unenforced, approval }) =>
    approval ? [{ kind, subject, details, unenforced, ...approval, isAsked: true }] : [],
  );
  const files = fileApprovals(app, chainId).map(({ kind, subject, digest }) => {
    const state = approvalState(app.library, chainId, { kind, subject, digest });
    return { kind, subject, digest, state, details: [], isAsked: true };
  });
  const others = listApprovals(app.library, chainId).map(({ kind, subject, digest }): ChainApproval => ({
    kind,
    subject,
    digest,
    state: 'approved',
    details: [],
    isAsked: false,
  }));
  const all = [...files, ...reached, ...others];
  return all.filter((approval, index) => all.findIndex((other) => isSame(approval, other)) === index);
}
