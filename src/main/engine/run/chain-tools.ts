// Calling a chain as a tool. It starts with nothing but its arguments, and its outcome is always an answer.
import type { ChainTool } from '../../chain/chain.ts';
import { jsonEqual, type Json, type JsonObject } from '../../chain/json.ts';
import { parseReference } from '../../chain/reference.ts';
import type { ExecutionId, OutsideCall } from '../../log/events.ts';
import { Memory } from '../../log/memory.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { finding } from '../../messages/findings/index.ts';
import { describe, message } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import type { Message } from '../../messages/wording.ts';
import { TimedOut } from '../errors.ts';
import { readSchema } from '../json-schema/index.ts';
import type { PatternPort } from '../ports/patterns.ts';
import { inOneLine } from '../prompts/ask-for-value.ts';
import { compactJson, sortedJson } from '../python/text.ts';
import { resolveReference } from '../references.ts';
import type { ChainLevelStart, RunInProgress } from './level.ts';
import { createNestedRunner, type NestedRunner } from './nested.ts';
import type { StepLifetime } from './step-lifetime.ts';
import { lentTo, type ChainTools, type OfferedChain } from './tools-of-level.ts';

interface ChainToolCall {
  offered: OfferedChain;
  args: JsonObject;
  /** Names its chain within the step. */
  label: string;
  retry: ChainLevelStart['retry'];
  signal: AbortSignal;
}

interface Caller {
  run: RunInProgress;
  execution: ExecutionId;
  tools: ChainTools;
  runNested: NestedRunner;
}

type Refusal = { status: string; code: string; reason: Message };
type Ran = { token_usage?: Json; executed_steps?: number };
type Ending = Ran & (Refusal | { output: Json });

const utf8 = (value: Json): Uint8Array<ArrayBuffer> => new TextEncoder().encode(compactJson(value));

async function sha256Of(value: Json): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', utf8(value)));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

async function judge(
  side: 'input' | 'output',
  value: Json,
  tool: ChainTool,
  { patterns, signal }: { patterns: PatternPort; signal: AbortSignal },
): Promise<Refusal | undefined> {
  const status = `invalid_${side}`;
  const limit = tool[`max_${side}_bytes`];
  if (utf8(value).length > limit)
    return { status, code: `${side}_too_large`, reason: message(`chain-tool-${side}-large`, { limit }) };
  const { validate, fault } = await readSchema(tool[`${side}_schema`]);
  if (!validate) throw new RepriseError(finding('chain-tool-schema-invalid', { tool: tool.name, fault }));
  const faults = await validate(value, patterns, signal);
  if (faults.length === 0) return undefined;
  const reason = message(`chain-tool-${side}-unfit`, { faults: inOneLine(faults) });
  return { status, code: `${side}_schema_mismatch`, reason };
}

async function runToolChain(call: ChainToolCall, caller: Caller): Promise<Ending> {
  const { offered, args, label, signal, retry } = call;
  const { tool } = offered;
  const means = { patterns: caller.run.ports.patterns, signal };
  const refusal = await judge('input', args, tool, means);
  if (refusal) return refusal;
  if (caller.tools.depth >= tool.max_depth) {
    const reason = message('chain-tool-too-deep', { limit: tool.max_depth });
    return { status: 'recursion_limit', code: 'recursion_limit', reason };
  }

  const apart = {
    signal,
    task: sortedJson(args),
    tools: lentTo(offered, caller.tools),
    ...(retry && { retry }),
  };
  const options = { label, writes: [], inheritTools: false, timeout: tool.timeout_seconds };
  const run = await caller.runNested(tool.chain, options, apart);
  const ran = { token_usage: run.result.token_usage, executed_steps: run.rowCount };
  if (!run.success) {
    const reason = run.firstError ?? message('the-nested-chain');
    return { ...ran, status: 'failed', code: 'nested_chain_failed', reason };
  }
  const sources = { state: run.state, events: new Map(), input: () => args, named: undefined };
  const output = resolveReference(parseReference(tool.output_reference), sources) ?? null;
  return { ...ran, ...((await judge('output', output, tool, means)) ?? { output }) };
}

/** The value is CARL's outcome of a chain tool. */
async function callChainTool(call: ChainToolCall, caller: Caller): Promise<JsonObject> {
  const { name, snapshot_sha256: written, chain } = call.offered.tool;
  const started = performance.now();
  const ending = await runToolChain(call, caller).catch((error: unknown): Ending => {
    call.signal.throwIfAborted();
    if (!(error instanceof TimedOut)) throw error;
    return { status: 'timed_out', code: 'chain_tool_timeout', reason: reasonOf(error) };
  });
  const refusal = 'reason' in ending ? ending : undefined;
  const output = 'output' in ending ? ending.output : null;
  if (refusal)
    caller.run.journal.note(note('chain-tool-failed', { name, cause: refusal.reason }), caller.execution);
  return {
    contract_version: 1,
    invocation_id: `${caller.execution} ${call.label}`,
    tool_name: name,
    snapshot_sha256: written || (await sha256Of(chain.document)),
    depth: caller.tools.depth + 1,
    status: refusal?.status ?? 'completed',
    success: !refusal,
    input_sha256: await sha256Of(call.args),
    output_sha256: refusal ? null : await sha256Of(output),
    output,
    error_code: refusal?.code ?? null,
    error_message: refusal ? describe(refusal.reason, 'terminal') : null,
    duration_seconds: Math.round(performance.now() - started) / 1000,
    token_usage: ending.token_usage ?? {},
    executed_steps: ending.executed_steps ?? 0,
  };
}

/** Gives the work of each call. Prepare one that the record answers too, so that the later ones keep their labels. */
export function createChainToolCaller(
  run: RunInProgress,
  tools: ChainTools,
  execution: ExecutionId,
  lifetime: StepLifetime,
): (offered: OfferedChain, call: OutsideCall) => (context: { signal: AbortSignal }) => Promise<JsonObject> {
  const runNested = createNestedRunner(
    { run, tools, shownFiles: [] },
    execution,
    new Memory(),
    lifetime.signal,
  );
  const earlier = [...(run.journal.view.executions.get(execution)?.effects ?? [])];
  const counts = new Map<string, number>();

  return (offered, { name, label: given, request: args }) => {
    const stem = given === undefined ? name : `${name} ${given}`;
    const count = (counts.get(stem) ?? 0) + 1;
    counts.set(stem, count);
    const label = count > 1 ? `${stem} (${count})` : stem;
    return ({ signal }) => {
      // A resumed chain goes on only with the same call, cut short.
      const last = earlier.findLast(
        ({ call }) => call.kind === 'tool' && call.name === name && call.label === given,
      );
      const goesOn = last?.end?.error && last.call.kind === 'tool' && jsonEqual(last.call.request, args);
      const retry = last && !goesOn ? 'stale' : undefined;
      return lifetime.track(
        callChainTool({ offered, args, label, signal, retry }, { run, execution, tools, runNested }),
      );
    };
  };
}
