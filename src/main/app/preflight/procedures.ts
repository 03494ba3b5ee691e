import { procedure } from '../procedure.ts';
import { preflight } from './index.ts';
import { windowRunRequest } from './request.ts';

export const preflightProcedures = {
  check: procedure
    .input(windowRunRequest)
    .handler(({ context: { app }, input, signal }) =>
      preflight(app, input, { canAsk: true, awaitsEvents: true, remembersReading: true, signal }),
    ),
};
