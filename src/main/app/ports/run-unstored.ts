import type { Chain } from '../../chain/chain.ts';
import type { ModelPort } from '../../engine/ports/model.ts';
import type { RunInputs } from '../../engine/run-inputs.ts';
import type { RunEvent } from '../../log/events.ts';
import type { RunView } from '../../log/run-view.ts';
import type { App } from '../app.ts';
import { openOutside } from './outside.ts';
import { runEngine } from './run-engine.ts';

interface UnstoredRun {
  chain: Chain;
  inputs: RunInputs;
  model: ModelPort;
  onEvent: (event: RunEvent) => void;
  signal: AbortSignal | undefined;
}

/** Runs a chain of Reprise's own making, which asks nobody and leaves no record. */
export async function runUnstored(
  app: App,
  { chain, inputs, model, onEvent, signal }: UnstoredRun,
): Promise<RunView> {
  const outside = await openOutside(app, { chain });
  try {
    signal?.throwIfAborted();
    const person = { ask: () => Promise.resolve(null) };
    const log = { append: onEvent, commit() {} };
    return await runEngine({ chain, inputs }, { model, outside, person, log, signal });
  } finally {
    await outside.close();
  }
}
