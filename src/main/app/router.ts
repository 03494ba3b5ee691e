import { answersProcedures } from './answers/procedures.ts';
import { batchesProcedures } from './batches/procedures.ts';
import { chainsProcedures } from './chains/procedures.ts';
import { draftProcedures } from './draft/procedures.ts';
import { editorProcedures } from './editor/procedures.ts';
import { unsavedProcedures } from './editor/unsaved.ts';
import { examplesProcedures, previewTest } from './examples/procedures.ts';
import { exchangeProcedures } from './exchange/procedures.ts';
import { filesProcedures } from './files/procedures.ts';
import { housekeepingProcedures } from './housekeeping/procedures.ts';
import { modelsProcedures } from './models/procedures.ts';
import { approvalsProcedures } from './approvals/procedures.ts';
import { preflightProcedures } from './preflight/procedures.ts';
import { runsProcedures } from './runs/procedures.ts';
import { scansProcedures } from './scans/procedures.ts';
import { settingsProcedures } from './settings/procedures.ts';
import { toolsProcedures } from './tools/procedures.ts';
import { viewerProcedures } from './viewer/procedures.ts';
import type { ChangeTopic } from './changes.ts';
import { procedure } from './procedure.ts';
import { streamOf } from './streams.ts';

/** Yields the topics whose data has changed, in this process or another, for as long as the caller listens. */
const changes = procedure.handler(({ context: { app }, signal }) =>
  streamOf<ChangeTopic[]>((emit) => app.changes.subscribe(emit), signal),
);

/** All that the window can ask for, over a MessagePort in Electron and over loopback in a browser. */
export const router = {
  changes,
  /** Has `changes` yield at once what is waiting, so that a window shows its own writes without delay. */
  flushChanges: procedure.handler(({ context: { app } }) => app.changes.flush()),
  answers: answersProcedures,
  batches: batchesProcedures,
  chains: chainsProcedures,
  draft: draftProcedures,
  editor: editorProcedures,
  examples: examplesProcedures,
  exchange: exchangeProcedures,
  files: filesProcedures,
  housekeeping: housekeepingProcedures,
  models: modelsProcedures,
  approvals: approvalsProcedures,
  tools: toolsProcedures,
  preflight: { ...preflightProcedures, test: previewTest },
  runs: runsProcedures,
  scans: scansProcedures,
  settings: settingsProcedures,
  unsaved: unsavedProcedures,
  viewer: viewerProcedures,
};

export type Router = typeof router;
