import { z } from 'zod';
import { htmlInThread } from '../../adapters/reading/index.ts';
import { listFollowUps } from '../../library/runs/follow-ups.ts';
import { readSetup } from '../../library/runs/contents.ts';
import { languages } from '../../messages/wording.ts';
import { findRun } from '../history/load.ts';
import { procedure } from '../procedure.ts';
import { withProgress, type ProgressWatch } from '../streams.ts';
import { askAboutRun, type ReplyPiece } from './ask.ts';
import { sourcesIn } from './sources.ts';

const ofRun = z.object({ id: z.string() });

export const answersProcedures = {
  /** Of `text`, which is the run's answer or a reply about it, so that the offsets are those of what is on screen. */
  sources: procedure
    .input(ofRun.extend({ text: z.string() }))
    .handler(({ context: { app }, input, signal }) =>
      sourcesIn(app, readSetup(app.library, findRun(app, input.id)), input.text, signal),
    ),

  /** An answer or a reply, formatted for the clipboard. */
  html: procedure
    .input(z.object({ text: z.string(), language: z.enum(languages) }))
    .handler(({ input }) => htmlInThread(input.text, input.language)),

  followUps: procedure
    .input(ofRun)
    .handler(({ context: { app }, input }) => listFollowUps(app.library, findRun(app, input.id).key)),

  /** Yields the reply in pieces, and then the question as it was kept. Abort it to cancel. */
  ask: procedure
    .input(ofRun.extend({ question: z.string() }))
    .handler(({ context: { app }, input: { id, question }, signal }) =>
      withProgress(
        (watch: ProgressWatch<ReplyPiece>) => askAboutRun(app, { run: id, question }, watch),
        signal,
      ),
    ),
};
