// One call of a tool, which is one run. The caller is not the user, so it has no say in what the run may do.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { App } from '../../app/app.ts';
import { errorOf } from '../../app/history/record.ts';
import type { PreflightReport, RunRequest } from '../../app/preflight/index.ts';
import { startRun, type LoadedRun } from '../../app/runs/index.ts';
import { parseJson } from '../../chain/json-text.ts';
import { isJsonObject, type JsonObject } from '../../chain/json.ts';
import type { RunEvent } from '../../log/events.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { describe } from '../../messages/index.ts';
import { treeOf } from '../../text/structured.ts';
import { stepLabel } from '../terminal/format.ts';

/** Clients give up on a call that has been silent for a minute, and one step can take longer. */
const heartbeatMs = 10_000;

/** In the window's words, since the terminal's advise flags that the caller cannot give. */
function refusal({ chain, findings }: PreflightReport): RepriseError {
  const blockers = findings
    .filter(({ severity }) => severity === 'blocker')
    .map((found) => `- ${describe(found, 'en')}`);
  return new RepriseError('assistant-run-blocked', { chain: chain.name, blockers: blockers.join('\n') });
}

/** The protocol takes only an object, so a list goes inside one. */
function structureOf(answer: string): JsonObject | undefined {
  const tree = treeOf(answer);
  if (!tree) return undefined;
  try {
    const value = parseJson(answer.slice(tree.offset, tree.offset + tree.length));
    return isJsonObject(value) ? value : { items: value };
  } catch {
    // It has comments, and so is only text.
    return undefined;
  }
}

function resultOf(run: LoadedRun): CallToolResult {
  const { id, status } = run.summary;
  if (status !== 'succeeded')
    throw new RepriseError('assistant-run-ended', { run: id, status, words: errorOf(run, 'en') ?? '' });
  const warnings = [...(run.setup.findings ?? []), ...run.view.notes].map(
    (said) => `Warning: ${describe(said, 'en')}`,
  );
  const texts = [run.answer, ...(warnings.length > 0 ? [[...new Set(warnings)].join('\n')] : [])];
  return {
    content: texts.map((text) => ({ type: 'text', text })),
    structuredContent: structureOf(run.answer),
    _meta: { run_id: id },
  };
}

export async function runForCaller(
  app: App,
  request: RunRequest,
  { signal, onProgress }: { signal: AbortSignal; onProgress: (doing: string) => void },
): Promise<CallToolResult> {
  let doing = 'Reading the files and checking the chain';
  function onEvent(event: RunEvent): void {
    if (event.type !== 'step-started') return;
    doing = stepLabel(event.head);
    onProgress(doing);
  }
  const heartbeat = setInterval(() => onProgress(doing), heartbeatMs);
  try {
    const start = await startRun(app, request, { signal, person: null, onEvent });
    if (!start.started) throw refusal(start.report);
    return resultOf(await start.ended);
  } finally {
    clearInterval(heartbeat);
  }
}
