import { z } from 'zod';
import { isLive, runStatuses } from '../../log/run-status.ts';
import { languages } from '../../messages/wording.ts';
import { isNews, type PreflightReport } from '../preflight/report.ts';
import { windowRunRequest } from '../preflight/request.ts';
import type { RunNews } from '../live/jobs.ts';
import { procedure } from '../procedure.ts';
import { streamOf } from '../streams.ts';
import { downloadOf, makeDownload } from '../transfers.ts';
import { runDetail, runFile } from './detail.ts';
import type { RunHost } from './execute.ts';
import { exportFormats } from './export.ts';
import { listRuns, pinRun } from '../history/list.ts';
import {
  answerQuestion,
  cancelRun,
  controlRun,
  liveRunCount,
  onRunNews,
  openQuestions,
  sendEvent,
} from './live.ts';
import { findRun } from '../history/load.ts';
import { refreshStatuses } from '../live/statuses.ts';
import { startRun } from './start.ts';
import { withWholeRun } from './thread.ts';
import { watchRun } from './watch.ts';

const watchdogMs = 2000;

const ofRun = z.object({ id: z.string() });

const runQuery = z
  .object({
    chainId: z.string(),
    tags: z.array(z.string()),
    statuses: z.array(z.enum(runStatuses)),
    search: z.string(),
    since: z.number(),
    before: z.number(),
    pinned: z.boolean(),
    foldsBatches: z.boolean(),
    limit: z.int().min(1).max(1000),
    after: z.object({ startedAt: z.number(), key: z.int() }),
  })
  .partial();

type Start = { started: true; id: string } | { started: false; report: PreflightReport };

export const runsProcedures = {
  /** One click. It stops for a blocker, or for a warning that is neither seen before nor among the `seen` keys. */
  start: procedure
    .input(z.object({ request: windowRunRequest, seen: z.array(z.string()).default([]) }))
    .handler(async ({ context: { app }, input: { request, seen } }): Promise<Start> => {
      const confirm: RunHost['confirm'] = ({ findings }, { isTrial }) =>
        isTrial || !findings.some((found) => isNews(found, seen));
      const start = await startRun(app, request, { confirm, remembersReading: true, awaitsEvents: true });
      return start.started ? { started: true, id: start.id } : start;
    }),

  list: procedure.input(runQuery).handler(({ context: { app }, input }) => listRuns(app, input)),

  get: procedure.input(ofRun).handler(({ context: { app }, input, signal }) => {
    // Only of a run that was broken off does the detail read the log.
    const { status } = findRun(app, input.id);
    return status === 'succeeded' || isLive(status)
      ? runDetail(app, input.id)
      : withWholeRun(app, 'detail', input, signal);
  }),

  /** The final answer, for showing it without the run's events. */
  answer: procedure
    .input(ofRun)
    .handler(({ context: { app }, input, signal }) => withWholeRun(app, 'answer', input, signal)),

  /** Why it failed, likewise. */
  failure: procedure
    .input(ofRun)
    .handler(({ context: { app }, input, signal }) => withWholeRun(app, 'failure', input, signal)),

  events: procedure
    .input(ofRun)
    .handler(({ context: { app }, input, signal }) => watchRun(app, input.id, signal)),

  /** The exact messages of one model request. */
  prompt: procedure
    .input(ofRun.extend({ effect: z.int() }))
    .handler(({ context: { app }, input, signal }) => withWholeRun(app, 'prompt', input, signal)),

  file: procedure
    .input(ofRun.extend({ name: z.string(), sha256: z.string().optional() }))
    .handler(({ context: { app }, input }) =>
      downloadOf(app, input.name, runFile(app, input.id, input).parts()),
    ),

  pause: procedure.input(ofRun).handler(({ context: { app }, input }) => controlRun(app, input.id, 'pause')),

  continue: procedure
    .input(ofRun)
    .handler(({ context: { app }, input }) => controlRun(app, input.id, 'continue')),

  cancel: procedure.input(ofRun).handler(({ context: { app }, input }) => cancelRun(app, input.id)),

  questions: procedure.input(ofRun).handler(({ context: { app }, input }) => openQuestions(app, input.id)),

  respond: procedure
    .input(ofRun.extend({ requestId: z.string(), value: z.string() }))
    .handler(({ context: { app }, input }) => answerQuestion(app, input.id, { ...input, source: 'app' })),

  sendEvent: procedure
    .input(ofRun.extend({ name: z.string(), payload: z.json() }))
    .handler(({ context: { app }, input }) => sendEvent(app, input.id, input)),

  pin: procedure
    .input(ofRun.extend({ pinned: z.boolean() }))
    .handler(({ context: { app }, input }) => pinRun(app, input.id, input.pinned)),

  annotate: procedure
    .input(ofRun.extend({ note: z.string() }))
    .handler(({ context: { app }, input }) => withWholeRun(app, 'annotate', input)),

  compare: procedure
    .input(z.object({ first: z.string(), second: z.string() }))
    .handler(({ context: { app }, input, signal }) =>
      withWholeRun(app, 'compare', { id: input.first, other: input.second }, signal),
    ),

  export: procedure
    .input(ofRun.extend({ format: z.enum(exportFormats), language: z.enum(languages) }))
    .handler(({ context: { app }, input, signal }) =>
      makeDownload(app, (path) => withWholeRun(app, 'export', { ...input, path }, signal)),
    ),

  /** How many runs are live here: at once, and then with each piece of news. */
  feed: procedure.handler(({ context: { app }, signal }) =>
    streamOf<{ live: number; news: RunNews | null }>((emit) => {
      const tell = (news: RunNews | null): void => emit({ live: liveRunCount(app), news });
      tell(null);
      const stop = onRunNews(app, tell);
      // A process that is killed writes nothing, so nothing else would tell an open window.
      const watchdog = setInterval(() => app.library.sqlite.open && refreshStatuses(app), watchdogMs).unref();
      return () => {
        clearInterval(watchdog);
        stop();
      };
    }, signal),
  ),
};
