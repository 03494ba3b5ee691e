import { z } from 'zod';
import { pickedFile } from '../files/picked-file.ts';
import { procedure } from '../procedure.ts';
import { withProgress, type ProgressWatch } from '../streams.ts';
import { draftChain, type DraftProgress } from './index.ts';

export const draftProcedures = {
  /** Yields its progress and then the draft, which `editor.save` saves. Abort it to cancel. */
  propose: procedure
    .input(z.object({ description: z.string(), files: z.array(pickedFile).default([]) }))
    .handler(({ context: { app }, input, signal }) =>
      withProgress((watch: ProgressWatch<DraftProgress>) => draftChain(app, input, watch), signal),
    ),
};
