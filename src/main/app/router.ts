import { EventEmitter, on } from 'node:events';
import { batchesProcedures } from './batches/procedures.ts';
import { chainsProcedures } from './chains/procedures.ts';
import { draftProcedures } from './draft/procedures.ts';
import { editorProcedures } from './editor/procedures.ts';
import { exchangeProcedures } from './exchange/procedures.ts';
import { filesProcedures } from './files/procedures.ts';
import { housekeepingProcedures } from './housekeeping/procedures.ts';
import { modelsProcedures } from './models/procedures.ts';
import { approvalsProcedures } from './approvals/procedures.ts';
import { preflightProcedures } from './preflight/procedures.ts';
import { runsProcedures } from './runs/procedures.ts';
import { settingsProcedures } from './settings/procedures.ts';
import { toolsProcedures } from './tools/procedures.ts';
import type { ChangeTopic } from './changes.ts';
import { procedure } from './procedure.ts';

/** Yields the topics whose data has changed, in this process or another, for as long as the caller listens. */
const changes = procedure.handler(async function* ({
  context: { app },
  signal,
}): AsyncGenerator<ChangeTopic[]> {
  const emitter = new EventEmitter();
  const stop = app.changes.subscribe((changed) => emitter.emit('change', changed));
  try {
    for await (const [changed] of on(emitter, 'change', { signal })) yield changed as ChangeTopic[];
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    stop();
  }
});

/** All that the window can ask for, over a MessagePort in Electron and over loopback in a browser. */
export const router = {
  changes,
  batches: batchesProcedures,
  chains: chainsProcedures,
  draft: draftProcedures,
  editor: editorProcedures,
  exchange: exchangeProcedures,
  files: filesProcedures,
  housekeeping: housekeepingProcedures,
  models: modelsProcedures,
  approvals: approvalsProcedures,
  tools: toolsProcedures,
  preflight: preflightProcedures,
  runs: runsProcedures,
  settings: settingsProcedures,
};

export type Router = typeof router;
