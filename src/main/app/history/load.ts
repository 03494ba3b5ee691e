import { objectOrEmpty } from '../../chain/care.ts';
import { parseJson } from '../../chain/json-text.ts';
import type { JsonObject } from '../../chain/json.ts';
import { readContents } from '../../library/runs/contents.ts';
import { findRunRow, noticeInterrupted, type RunRow } from '../../library/runs/rows.ts';
import type { RunSetup } from '../../library/runs/setup.ts';
import { finalAnswer } from '../../log/answer.ts';
import type { RunEvent } from '../../log/events.ts';
import type { RunStatus } from '../../log/run-status.ts';
import type { RunView } from '../../log/run-view.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';

/** A run as lists show it. Times are in milliseconds. */
export interface RunSummary {
  id: string;
  chainId: string | null;
  chainVersion: string | null;
  chainName: string;
  status: RunStatus;
  startedAt: number;
  /** The time of its last event. */
  updatedAt: number;
  /** Without pauses and the gap before a resume. Null until it ends. */
  duration: number | null;
  taskPreview: string;
  /** Empty unless it succeeded: what a broken run last said is no answer. */
  answerPreview: string;
  model: string | null;
  tokens: number | null;
  /** In US dollars. Null if unknown. */
  cost: number | null;
  pinned: boolean;
  note: string;
}

/** All that the library holds of a run. */
export interface LoadedRun {
  summary: RunSummary;
  setup: RunSetup;
  /** Empty if the run was imported without its chain. */
  chainDocument: JsonObject;
  view: RunView;
  answer: string;
}

export interface StoredRun extends LoadedRun {
  row: RunRow;
  events: RunEvent[];
}

export function summaryOf(row: RunRow): RunSummary {
  return {
    id: row.id,
    chainId: row.chainId,
    chainVersion: row.chainVersion,
    chainName: row.chainName,
    status: row.status,
    startedAt: row.startedAt,
    updatedAt: row.updatedAt,
    duration: row.duration,
    taskPreview: row.taskPreview,
    answerPreview: row.answerPreview,
    model: row.model,
    tokens: row.tokens,
    cost: row.cost,
    pinned: row.pinned,
    note: row.note,
  };
}

export function documentOf({ chainText }: RunSetup): JsonObject {
  return chainText === null ? {} : objectOrEmpty(parseJson(chainText));
}

export function loadedRun(row: RunRow, setup: RunSetup, view: RunView): LoadedRun {
  let document: JsonObject | undefined;
  return {
    summary: summaryOf(row),
    setup,
    get chainDocument() {
      return (document ??= documentOf(setup));
    },
    view,
    answer: finalAnswer(view),
  };
}

/** Call it before reading statuses: a run whose process was killed could not record that itself. */
export function refreshStatuses(app: App): void {
  try {
    if (noticeInterrupted(app.library).length > 0) app.changes.publish('runs', 'batches', 'chains');
  } catch (error) {
    // A full disk must not keep the history from being read.
    if (!(error instanceof RepriseError)) throw error;
  }
}

export function findRun(app: App, idOrPrefix: string): RunRow {
  refreshStatuses(app);
  return findRunRow(app.library, idOrPrefix);
}

export function loadRun(app: App, idOrPrefix: string): StoredRun {
  const row = findRun(app, idOrPrefix);
  const { setup, events, view } = readContents(app.library, row);
  return Object.assign(loadedRun(row, setup, view), { row, events });
}
