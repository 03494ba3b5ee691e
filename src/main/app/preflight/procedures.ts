import { z } from 'zod';
import { procedure } from '../procedure.ts';
import { fileText } from './file-text.ts';
import { preflight } from './index.ts';
import { windowRunRequest } from './request.ts';

export const preflightProcedures = {
  check: procedure
    .input(windowRunRequest)
    .handler(({ context: { app }, input, signal }) =>
      preflight(app, input, { canAsk: true, remembersReading: true, signal }),
    ),

  fileText: procedure
    .input(z.object({ request: windowRunRequest, name: z.string() }))
    .handler(({ context: { app }, input }) => fileText(app, input.request, input.name)),
};
