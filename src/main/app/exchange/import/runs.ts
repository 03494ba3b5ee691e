// Runs that CARL and CARE wrote. Each is kept as a RunRecord, whose `result` is just as it came.
import { posix } from 'node:path';
import { z } from 'zod';
import { objectOrEmpty } from '../../../chain/care.ts';
import { isJsonObject, type Json, type JsonObject } from '../../../chain/json.ts';
import { fileName } from '../../../chain/provenance.ts';
import { validateChain } from '../../../engine/registry.ts';
import { defaultTemperature } from '../../../engine/run-inputs.ts';
import { storeImportedRun, type ImportedRun } from '../../../library/runs/imported.ts';
import { runStatuses, type RunStatus } from '../../../log/run-status.ts';
import { RepriseError } from '../../../messages/errors/index.ts';
import { note } from '../../../messages/notes/index.ts';
import { chainOfEntity } from '../../chains/save.ts';
import { fingerprintOf, getChain } from '../../chains/saved-chain.ts';
import { followUpSchema, plainId, time } from '../bundle-format.ts';
import { importChain, type ChainOrigin } from './chains.ts';
import { decodeJsonFile, readItem, textOfPart } from '../../chains/importable.ts';
import { addNote, type ImportJob } from './job.ts';
import { eventsOfResult } from './result-events.ts';
import { amount, object, resultSchema, text, type ImportedResult } from './result-rows.ts';
import type { ImportSource } from './sources.ts';

type Known = Omit<ImportedRun, 'events' | 'inputs'> & { error?: string };

/** A time with no offset is in UTC. */
function timeOf(written: Json | undefined): number | undefined {
  if (typeof written !== 'string' || !/^\d{4}-\d\d-\d\d/.test(written)) return undefined;
  const lacksOffset = /[T ]\d\d:[\d:.]+$/.test(written);
  return time.safeParse(Date.parse(written.replace(' ', 'T') + (lacksOffset ? 'Z' : ''))).data;
}

const after = (start: number, seconds: number | null): number =>
  time.safeParse(start + (seconds ?? 0) * 1000).data ?? start;

function statusOf({ metadata, success }: ImportedResult): RunStatus {
  if (metadata.cancelled) return 'cancelled';
  return success ? 'succeeded' : 'failed';
}

function recordAround(result: JsonObject, startedAt: number, finishedAt: number, task = ''): JsonObject {
  return {
    chain_id: null,
    chain_version: null,
    chain_dict: {},
    input: { outer_context: task, memory: {}, context_metadata: {} },
    result,
    started_at: new Date(startedAt).toISOString(),
    finished_at: new Date(finishedAt).toISOString(),
    runtime_info: {},
  };
}

function store(job: ImportJob, source: string, result: ImportedResult, run: Known): void {
  const model = result.step_results.find((row) => row.model)?.model ?? '';
  const stored = storeImportedRun(job.app.library, {
    ...run,
    totals: { tokens: result.token_usage.total, ...run.totals },
    inputs: {
      language: result.history[0]?.startsWith('Шаг ') ? 'ru' : 'en',
      model: { model, temperature: defaultTemperature, max_tokens: null },
    },
    events: eventsOfResult(result, run),
  });
  job.report.runs.push({ id: stored.id, source, added: stored.added });
  job.app.changes.publish('runs');
}

const stemOf = (file: string): string => posix.parse(fileName(file)).name;

async function ownerOf(
  job: ImportJob,
  document: Json | undefined,
  whole: string,
  place: ChainOrigin,
): Promise<Partial<Known>> {
  if (!isJsonObject(document) || Object.keys(document).length === 0) return {};
  if (!validateChain(document).chain) {
    addNote(job, place.source, note('record-chain-invalid'));
    return {};
  }
  const chainText = textOfPart(whole, document);
  const { id, name, versionNumber } = await importChain(
    job,
    { text: chainText, document, envelope: {} },
    place,
  );
  const { versionId } = getChain(job.app, id, versionNumber);
  return { chainId: id, chainName: name, chainVersion: versionId, chainText };
}

function followUpsIn({ questions }: JsonObject): Known['followUps'] {
  return (Array.isArray(questions) ? questions : [])
    .map(objectOrEmpty)
    .flatMap((asked) => followUpSchema.safeParse({ ...asked, askedAt: timeOf(asked.asked_at) }).data ?? []);
}

export async function importRecord(
  job: ImportJob,
  { json: record, text: whole }: { json: JsonObject; text: string },
  place: ChainOrigin,
  fileTime: number,
): Promise<void> {
  const result = resultSchema.parse(record.result);
  const input = objectOrEmpty(record.input);
  const own = objectOrEmpty(record.reprise);
  const startedAt = timeOf(record.started_at) ?? timeOf(result.trace.executed_at) ?? fileTime;
  const texts = Object.entries(objectOrEmpty(objectOrEmpty(input.memory).input));
  store(job, place.source, result, {
    id: plainId.safeParse(own.id).data,
    importKey: typeof own.id === 'string' && own.id ? `reprise:${own.id}` : fingerprintOf(record),
    chainName: stemOf(place.file),
    ...(await ownerOf(job, record.chain_dict, whole, place)),
    status: z.enum(runStatuses).safeParse(own.status).data ?? statusOf(result),
    startedAt,
    finishedAt: Math.max(
      startedAt,
      timeOf(record.finished_at) ?? after(startedAt, result.total_execution_time),
    ),
    task: text.parse(input.outer_context),
    files: texts.flatMap(([name, content]) => (typeof content === 'string' ? [{ name, text: content }] : [])),
    followUps: followUpsIn(own),
    record,
  });
}

const careRunId = /^(?:cli|ad_hoc)-\d{8}T\d{6}Z-\d{3}$/;
const careIdentity = (runId: string): Pick<Known, 'id' | 'importKey'> => ({
  id: plainId.safeParse(runId).data,
  importKey: `care:${runId}`,
});

export function importResult(job: ImportJob, json: JsonObject, place: ChainOrigin, fileTime: number): void {
  const stem = stemOf(place.file);
  if (job.indexedRuns.has(stem)) return;
  const result = resultSchema.parse(json);
  const startedAt = timeOf(result.trace.executed_at) ?? fileTime;
  const finishedAt = after(startedAt, result.total_execution_time);
  store(job, place.source, result, {
    // A replay file that comes without its index line is still that run.
    ...(careRunId.test(stem) ? careIdentity(stem) : { importKey: fingerprintOf(json) }),
    chainName: stem,
    status: statusOf(result),
    startedAt,
    finishedAt,
    task: '',
    files: [],
    record: recordAround(json, startedAt, finishedAt),
  });
}

const runLineSchema = object({
  run_id: text,
  chain_id: text,
  chain_name: text,
  started_at: amount,
  duration_seconds: amount,
  status: text,
  error: text,
  tokens_in: amount,
  tokens_out: amount,
  cost_usd: amount,
  extra: object({ task: text }),
});

/** The line's own `replay_path` could lead anywhere, and is never opened. */
async function readReplay(
  job: ImportJob,
  index: ImportSource,
  runId: string,
  source: string,
): Promise<JsonObject | undefined> {
  const replay = /^[^/\\:\0]+$/.test(runId) ? index.replay(`${runId}.json`) : undefined;
  const found = await replay?.peek().catch(() => undefined);
  if (!replay || !found?.size) return undefined;
  job.indexedRuns.set(runId, 'replay-unreadable');
  try {
    const item = readItem((await decodeJsonFile(await replay.read())).text);
    if (item?.kind === 'result') {
      job.indexedRuns.set(runId, 'replay-read');
      return item.json;
    }
  } catch (error) {
    if (!(error instanceof RepriseError)) throw error;
  }
  addNote(job, source, note('replay-unreadable'));
  return undefined;
}

/** Reads a line of CARE's index with its replay file, and gives the function that stores that run. */
export async function readRunLine(
  job: ImportJob,
  json: JsonObject,
  index: ImportSource,
  source: string,
  fileTime: number,
): Promise<() => void> {
  const line = runLineSchema.parse(json);
  if (!line.run_id) throw new RepriseError('import-run-without-id');
  const success = line.status === 'success';
  const written = (await readReplay(job, index, line.run_id, source)) ?? {
    _full: false,
    success,
    step_results: [],
  };
  const result = resultSchema.parse(written);
  const startedAt = line.started_at === null ? fileTime : after(0, line.started_at);
  const finishedAt = after(startedAt, line.duration_seconds ?? result.total_execution_time);
  const tokens = (line.tokens_in ?? 0) + (line.tokens_out ?? 0) || result.token_usage.total;
  return () =>
    store(job, source, result, {
      ...careIdentity(line.run_id),
      chainId: line.chain_id ? chainOfEntity(job.app, line.chain_id) : undefined,
      chainEntityId: line.chain_id || null,
      chainName: line.chain_name,
      status: success ? 'succeeded' : 'failed',
      error: line.error,
      startedAt,
      finishedAt,
      task: line.extra.task,
      files: [],
      totals: { tokens, cost: line.cost_usd },
      record: {
        ...recordAround(written, startedAt, finishedAt, line.extra.task),
        runtime_info: { care: json },
      },
    });
}
