// A run as CARL's RunRecord, with what Reprise knows besides under `reprise`.
import { objectOrEmpty } from '../../chain/care.ts';
import { isNonFinite, someLeaf, type Json, type JsonObject } from '../../chain/json.ts';
import { startingMemory } from '../../engine/run-inputs.ts';
import { runSettings } from '../../engine/run-settings.ts';
import type { RunSetup } from '../../library/runs/setup.ts';
import { withoutEcho, type Usage } from '../../log/chat.ts';
import { topScope } from '../../log/events.ts';
import { holderOf, labelOf, topStepOf } from '../../log/ids.ts';
import { readingsByStep } from '../../log/reading.ts';
import { carlResult, memoryAtEnd } from '../../log/result.ts';
import { firstError, hasSucceeded } from '../../log/rows.ts';
import type { Effect, RunView } from '../../log/run-view.ts';
import { describe, type Voice } from '../../messages/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { Message } from '../../messages/wording.ts';
import { packageVersion } from '../../package-files.ts';
import type { LoadedRun } from './load.ts';

const isoTime = (time: number): string => new Date(time).toISOString();

/** The step of the top chain, and the exact pass and place. */
const placeOf = (execution: string): JsonObject => ({ step: topStepOf(execution), execution });

function effectFacts({ execution, reused, startedAt, endedAt, end }: Effect): JsonObject {
  return {
    ...placeOf(execution),
    reused,
    started_at: isoTime(startedAt),
    seconds: endedAt === undefined ? null : (endedAt - startedAt) / 1000,
    error: end?.error?.message ?? null,
  };
}

const usageJson = (usage: Usage | null | undefined): Json => (usage ? { ...usage } : null);

function requestsOf({ effects }: RunView): JsonObject[] {
  return [...effects.values()].flatMap((effect) => {
    const { call, end } = effect;
    if (call.kind !== 'model') return [];
    const reply = end?.reply;
    return {
      ...effectFacts(effect),
      purpose: call.purpose,
      ...call.settings,
      raw: reply?.raw ?? reply?.text ?? null,
      reasoning: reply?.reasoning?.text ?? null,
      function_calls: reply?.functionCalls?.map(withoutEcho) ?? [],
      finish_reason: reply?.finishReason ?? null,
      usage: usageJson(reply?.usage),
    };
  });
}

function callsOf({ effects }: RunView): JsonObject[] {
  return [...effects.values()].flatMap((effect) => {
    const { call, end } = effect;
    return call.kind === 'model' ? [] : { ...effectFacts(effect), ...call, value: end?.value ?? null };
  });
}

function nestedChainsOf({ chains }: RunView): JsonObject[] {
  return [...chains.values()]
    .filter(({ scope }) => scope !== topScope)
    .map((chain) => ({
      ...placeOf(holderOf(chain.scope)),
      scope: chain.scope,
      label: labelOf(chain.scope) ?? null,
      success: hasSucceeded(chain),
      usage: usageJson(chain.spend.usage),
    }));
}

function notesOf(view: RunView): JsonObject[] {
  const described = (note: Note): JsonObject => ({ code: note.code, message: describe(note, 'en') });
  const ofSteps = [...view.executions.values()].flatMap(({ id, notes }) =>
    notes.map((note) => ({ ...described(note), ...placeOf(id) })),
  );
  return [...view.notes.map(described), ...ofSteps];
}

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, '_$&').toLowerCase();

export function settingsOf({ inputs, budget }: RunSetup): JsonObject {
  return {
    language: inputs.language,
    system_prompt: inputs.systemPrompt,
    ...inputs.model,
    events: inputs.events ?? {},
    ...Object.fromEntries(runSettings.keyof().options.map((name) => [snakeCase(name), inputs[name] ?? null])),
    eager: inputs.eager ?? false,
    max_history_entries: inputs.historyLimits?.maxEntries ?? 0,
    trim_strategy: inputs.historyLimits?.strategy ?? 'oldest',
    max_tokens_total: budget.maxTokens ?? null,
    max_cost: budget.maxCost ?? null,
  };
}

/** Why the run did not succeed. */
export function failureOf({ view }: Pick<LoadedRun, 'view'>): Message | null {
  const top = view.chains.get(topScope);
  return (top && firstError(top)) ?? null;
}

export function errorOf(run: Pick<LoadedRun, 'view'>, voice: Voice = 'terminal'): string | null {
  const failure = failureOf(run);
  return failure && describe(failure, voice);
}

function identityOf(run: LoadedRun): JsonObject {
  const { id, status, chainName, pinned, note } = run.summary;
  const questions = run.followUps.map(({ askedAt, ...asked }) => ({ ...asked, asked_at: isoTime(askedAt) }));
  return {
    id,
    status,
    chain_name: chainName,
    answer: run.answer,
    error: errorOf(run),
    pinned,
    note,
    questions,
  };
}

function ownRecord(run: LoadedRun): JsonObject {
  const { summary, setup, view } = run;
  const { runtimeInput } = setup.inputs;
  const start = startingMemory(setup.inputs);
  const version = packageVersion();
  const reused = view.chains.get(topScope)?.executions.filter(({ source }) => source === 'reused') ?? [];
  return {
    chain_id: summary.chainId,
    chain_version: summary.chainVersion,
    chain_dict: run.chainDocument,
    input: {
      outer_context: setup.inputs.input,
      memory: start.toJson(),
      context_metadata: {},
      ...(runtimeInput && { runtime_input: runtimeInput }),
    },
    result: carlResult(view),
    started_at: isoTime(summary.startedAt),
    finished_at: isoTime(summary.updatedAt),
    runtime_info: {
      reprise_version: version,
      node_version: process.versions.node,
      platform: process.platform,
      machine: process.arch,
    },
    reprise: {
      ...identityOf(run),
      memory: memoryAtEnd(view, start),
      settings: settingsOf(setup),
      files: setup.files.map(({ name, sha256, sizeBytes, kind }) => ({
        name,
        sha256,
        size_bytes: sizeBytes,
        kind,
      })),
      reading: readingsByStep(view),
      usage: usageJson(view.spend.usage),
      rerun_of: setup.rerun?.of ?? null,
      reused_steps: [...new Set(reused.map(({ step }) => step))],
      findings:
        setup.findings?.map(({ severity, code, message, step = null }) => ({
          severity,
          code,
          message,
          step,
        })) ?? [],
      notes: notesOf(view),
      requests: requestsOf(view),
      calls: callsOf(view),
      nested_chains: nestedChainsOf(view),
    },
  };
}

function importedRecord(run: LoadedRun, record: JsonObject): JsonObject {
  // CARL takes `input` after the run, so its memory is the memory at the end.
  const memory = objectOrEmpty(objectOrEmpty(record.input).memory);
  return { ...record, reprise: { memory, ...objectOrEmpty(record.reprise), ...identityOf(run) } };
}

/** JSON has no NaN or infinities. They become null, and a metric, which CARL cannot load as null, is left out. */
function strict(value: Json, key?: string): Json {
  if (typeof value !== 'object' || value === null) return isNonFinite(value) ? null : value;
  if (Array.isArray(value)) return value.map((item) => strict(item));
  const entries = Object.entries(value).filter(([, item]) => key !== 'metrics' || !isNonFinite(item));
  return Object.fromEntries(entries.map(([name, item]) => [name, strict(item, name)]));
}

export function runRecord(run: LoadedRun): JsonObject {
  const { record } = run.setup;
  const whole = record ? importedRecord(run, record) : ownRecord(run);
  return someLeaf(whole, isNonFinite) ? objectOrEmpty(strict(whole)) : whole;
}
