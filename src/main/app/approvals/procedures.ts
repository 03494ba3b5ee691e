import { z } from 'zod';
import { procedure } from '../procedure.ts';
import { allApprovals, giveApprovals, namedHost, refreshSkills, takeBackApprovals } from './manage.ts';

const ofChain = z.object({ chainId: z.string() });
const target = z.object({ kind: z.string(), subject: z.string() });

export const approvalsProcedures = {
  all: procedure.handler(({ context: { app } }) => allApprovals(app)),
  /** Takes the `approval` of findings. Check again afterwards: a download brings files to approve. */
  give: procedure
    .input(ofChain.extend({ things: z.array(target.extend({ digest: z.string() })) }))
    .handler(({ context: { app }, input, signal }) =>
      giveApprovals(app, input.chainId, input.things, signal),
    ),
  giveHost: procedure
    .input(ofChain.extend({ host: z.string() }))
    .handler(({ context: { app }, input }) => giveApprovals(app, input.chainId, [namedHost(input.host)])),
  /** Without `things`, all of the chain's. */
  withdraw: procedure
    .input(ofChain.extend({ things: z.array(target).optional() }))
    .handler(({ context: { app }, input }) => takeBackApprovals(app, input.chainId, input.things)),
  refreshSkills: procedure
    .input(ofChain)
    .handler(({ context: { app }, input, signal }) => refreshSkills(app, input.chainId, signal)),
};
