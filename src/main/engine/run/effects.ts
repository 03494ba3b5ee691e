import type { Json, JsonObject } from '../../chain/json.ts';
import type { EffectEnd, ExecutionId, OutsideCall } from '../../log/events.ts';
import { redacted } from '../../log/memory.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { message, unworded, worded } from '../../messages/index.ts';
import { TimedOut } from '../errors.ts';
import { BudgetSpent } from '../ports/model.ts';
import { infoOfChainTool, ToolError, type ToolContext, type ToolInfo } from '../ports/tools.ts';
import { createFileReader } from '../reading/index.ts';
import type { Effects, PerformOptions, ToolCallOptions } from '../step-context.ts';
import { untilAborted, withTimeLimit } from '../timing.ts';
import { createChainToolCaller } from './chain-tools.ts';
import type { ChainLevel, RunInProgress } from './level.ts';
import { askModel } from './model-requests.ts';
import type { Recall } from './recall.ts';
import type { StepLifetime } from './step-lifetime.ts';

type OnEnd = (end: EffectEnd) => void;

const subjects = {
  tool: 'the-tool',
  mcp: 'the-mcp-call',
  skill: 'the-skill',
  discovery: 'the-module-loading',
  program: 'the-program',
  decision: 'the-decision',
  sandbox: 'the-code',
  confirmation: 'the-named-question',
  wait: 'the-step',
  draw: 'the-step',
  question: 'the-named-question',
} as const;

export function findTool({ tools, run }: ChainLevel, name: string): ToolInfo | undefined {
  const chain = tools.chains.get(name)?.tool;
  if (chain) return infoOfChainTool(chain);
  if (tools.discovered.has(name)) return { name, tags: [], description: '', parameters: { type: 'object' } };
  return tools.allows(name) ? run.ports.tools.find(name) : undefined;
}

function replay({ error, value = null }: EffectEnd): Json {
  if (!error) return value;
  throw error.kind === 'timeout' ? new TimedOut(unworded(error)) : new RepriseError(unworded(error));
}

function classOf(error: unknown): string {
  if (error instanceof ToolError) return error.className;
  if (error instanceof TimedOut) return 'TimeoutError';
  return error instanceof Error && !(error instanceof RepriseError) ? error.constructor.name : 'Error';
}

function shorterLimit(first: number | null, second: number | null): number | null {
  return first === null || second === null ? (first ?? second) : Math.min(first, second);
}

/** A paused run starts no part, and keeps none of the server's turns from other runs meanwhile. */
async function unlessPaused<Value>(
  { inTurn, control }: RunInProgress,
  work: () => Promise<Value>,
): Promise<Value> {
  for (;;) {
    const done = await inTurn(async () => (control.paused ? undefined : { value: await work() }));
    if (done) return done.value;
    await control.turn();
  }
}

export function createEffects(
  level: ChainLevel,
  execution: ExecutionId,
  lifetime: StepLifetime,
  recall: Recall,
  { subject = (): string => '', tools = level.tools } = {},
): Effects {
  const { run } = level;
  const { journal } = run;
  const prepareChainCall = createChainToolCaller(run, tools, execution, lifetime);

  async function record<Value extends Json>(
    call: OutsideCall,
    work: (context: ToolContext, effect: number) => Promise<Value>,
    {
      timeout = null,
      secret,
      before,
      spent,
      onEnd,
      clock,
    }: PerformOptions<Value> & { onEnd?: OnEnd; clock?: () => number },
  ): Promise<Value> {
    lifetime.signal.throwIfAborted();
    const recorded = recall(call);
    if (recorded) onEnd?.(recorded);
    run.waits.hear(level, recorded?.emitted);
    // An equal call was made by the same code, so its value has the same shape.
    if (recorded) return replay(recorded) as Value;
    if (before) await lifetime.untimed(before());

    const effect = journal.startEffect(execution, call, {});
    const end: EffectEnd = {};
    let open = true;
    const emit: ToolContext['emit'] = (name, payload = null) => {
      if (!open) return;
      (end.emitted ??= []).push({ name, payload });
      run.waits.hear(level, [{ name, payload }]);
    };
    const started = journal.now();
    try {
      // Unlike a model's request, this may change something outside, so a resume must know that it was begun.
      if (journal.delayed) await untilAborted(journal.delayed, lifetime.signal);
      lifetime.signal.throwIfAborted();
      const limit = { seconds: timeout, what: message(subjects[call.kind], { name: call.name }), clock };
      const value = await withTimeLimit(limit, lifetime.signal, (signal) =>
        untilAborted(work({ signal, emit }, effect), signal),
      );
      Object.assign(end, secret ? { value: redacted, secret } : { value }, spent && { spent: spent(value) });
      return value;
    } catch (error) {
      const kind = error instanceof TimedOut ? 'timeout' : 'failed';
      end.error = { kind: lifetime.signal.aborted ? 'aborted' : kind, ...worded(reasonOf(error)) };
      if (onEnd) end.error.className = classOf(error);
      throw error;
    } finally {
      open = false;
      if (onEnd) onEnd(Object.assign(end, { seconds: (journal.now() - started) / 1000 }));
      journal.finishEffect(effect, end);
    }
  }

  async function callTool(
    name: string,
    args: JsonObject,
    timeout: number | null,
    label?: string,
    { errorIsAnswer, onEnd }: ToolCallOptions & { onEnd?: OnEnd } = {},
  ): Promise<Json> {
    if (!findTool(level, name)) throw new RepriseError('tool-not-registered', { name });
    const call: OutsideCall = {
      kind: 'tool',
      name,
      ...(label !== undefined && { label }),
      ...(errorIsAnswer && { errorIsAnswer }),
      request: args,
    };
    const offered = tools.chains.get(name);
    // A pause holds up a chain's steps, so it must not count against the call.
    if (offered)
      return record(call, prepareChainCall(offered, call), { timeout, onEnd, clock: run.control.clock });
    const found = tools.discovered.get(name);
    const tool = found ? { name: found.exportName, module: found.module } : { name };
    const prepare = found ? undefined : run.ports.tools.preparationOf?.(name);
    return record(call, (context) => run.ports.tools.call(tool, args, context, tools.files), {
      timeout: shorterLimit(timeout, found?.timeout ?? null),
      before: prepare && (() => prepare(lifetime.signal)),
      onEnd,
    });
  }

  const tryTool: Effects['tryTool'] = async (name, args, timeout, label, options) => {
    let end: EffectEnd = {};
    try {
      const value = await callTool(name, args, timeout, label, {
        ...options,
        onEnd: (recorded) => (end = recorded),
      });
      return { value, seconds: end.seconds };
    } catch (error) {
      lifetime.signal.throwIfAborted();
      return { error: { kind: 'failed', className: classOf(error), ...worded(reasonOf(error)) }, ...end };
    }
  };

  const { signal: stepSignal } = lifetime;
  const askWithFiles = createFileReader({
    inputs: run.inputs,
    partsOf: run.partsOf,
    choosePassages: run.ports.passages,
    subject,
    signal: stepSignal,
    inTurn: (work) => lifetime.race(unlessPaused(run, work)),
    send: (question) =>
      withTimeLimit(
        { seconds: question.timeout ?? null, what: message('the-request') },
        stepSignal,
        (signal) => lifetime.track(askModel({ run, execution, recall, signal }, question)),
      ),
  });

  /** Only now, so that the parts that were under way when the budget ran out have ended. */
  function stopIfSpent(error: unknown): never {
    if (error instanceof BudgetSpent) run.control.stop({ reason: 'budget', ...worded(error.reason) });
    throw error;
  }

  const progressOf = (effect: number) => (text: string) =>
    journal.emit({ type: 'delta', effect, delta: { text } });

  return {
    askModel: (question) => lifetime.track(askWithFiles(question).catch(stopIfSpent)),
    findTool: (name) => findTool(level, name),
    callTool: (...call) => lifetime.track(callTool(...call)),
    tryTool: (...call) => lifetime.track(tryTool(...call)),
    perform: (call, work, options = {}) =>
      lifetime.track(record(call, ({ signal }, effect) => work(signal, progressOf(effect)), options)),
    note: (note) => journal.note(note, execution),
  };
}
