import { createPatternPort } from '../../adapters/patterns/index.ts';
import { passagesInThread } from '../../adapters/reading/index.ts';
import type { Ports } from '../../engine/ports/index.ts';
import { createRunControl, runChain, type EngineRequest } from '../../engine/run/index.ts';
import type { RunView } from '../../log/run-view.ts';
import type { OutsidePorts } from './outside.ts';

interface EngineWiring extends Pick<Ports, 'model' | 'person' | 'log'> {
  outside: OutsidePorts;
  /** Cancels the run. */
  signal?: AbortSignal;
}

/** Where the engine's ports are put together, for stored runs and for drafts alike. */
export async function runEngine(
  { control = createRunControl(), ...request }: Omit<EngineRequest, 'ports'>,
  { outside: { tools, mcp, decisions, skills, programs }, signal, ...own }: EngineWiring,
): Promise<RunView> {
  const patterns = createPatternPort();
  const cancel = (): void => control.cancel();
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  try {
    return await runChain({
      ...request,
      control,
      ports: { ...own, tools, mcp, decisions, skills, programs, patterns, passages: passagesInThread },
    });
  } finally {
    signal?.removeEventListener('abort', cancel);
    patterns.close();
  }
}
