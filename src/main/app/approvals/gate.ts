import { approvalState } from '../../library/approvals.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import type { ApprovalRequest } from './approvables.ts';

/** `trusted` is approved for this run alone. */
export type ApprovalState = 'approved' | 'trusted' | 'lapsed' | 'unapproved';

/** Asks the library each time, so a withdrawal holds from the next effect of a run that is under way. */
export interface ApprovalGate {
  stateOf(thing: ApprovalRequest): ApprovalState;
  /** Throws unless the thing is approved or trusted. */
  require(thing: ApprovalRequest): void;
}

export function createGate(
  app: App,
  { chainId, trust }: { chainId?: string; trust?: boolean },
): ApprovalGate {
  function stateOf(thing: ApprovalRequest): ApprovalState {
    const stored = chainId === undefined ? 'unapproved' : approvalState(app.library, chainId, thing);
    // Trust covers what the chain names, and a host that needs approval is one that it does not name.
    return stored !== 'approved' && trust && thing.kind !== 'host' ? 'trusted' : stored;
  }
  return {
    stateOf,
    require(thing) {
      const { kind, subject } = thing;
      const state = stateOf(thing);
      if (state === 'approved' || state === 'trusted') return;
      if (kind === 'host') throw new RepriseError('private-host-refused', { host: subject });
      if (kind === 'file') throw new RepriseError('skill-input-refused', { path: subject });
      throw new RepriseError(state === 'lapsed' ? 'approval-has-lapsed' : 'approval-is-missing', { subject });
    },
  };
}
