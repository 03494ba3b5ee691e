import { approvalState } from '../../library/approvals.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import type { ApprovalRequest } from './approvables.ts';

/** `trusted` is approved for this run alone. */
export type ApprovalState = 'approved' | 'trusted' | 'lapsed' | 'unapproved';

/** Asks the library each time, so a withdrawal holds from the next effect of a run that is under way. */
export interface ApprovalGate {
  stateOf(request: ApprovalRequest): ApprovalState;
  /** Throws unless the thing is approved or trusted. */
  require(request: ApprovalRequest): void;
}

export function createGate(
  app: App,
  { chainId, trust }: { chainId?: string; trust?: boolean },
): ApprovalGate {
  function stateOf(request: ApprovalRequest): ApprovalState {
    const stored = chainId === undefined ? 'unapproved' : approvalState(app.library, chainId, request);
    // Trust covers what the chain names, and a host that needs approval is one that it does not name.
    return stored !== 'approved' && trust && request.kind !== 'host' ? 'trusted' : stored;
  }
  return {
    stateOf,
    require(request) {
      const { kind, subject } = request;
      const state = stateOf(request);
      if (state === 'approved' || state === 'trusted') return;
      if (kind === 'host') throw new RepriseError('private-host-refused', { host: subject });
      if (kind === 'file') throw new RepriseError('skill-input-refused', { path: subject });
      throw new RepriseError(state === 'lapsed' ? 'approval-has-lapsed' : 'approval-is-missing', { subject });
    },
  };
}
