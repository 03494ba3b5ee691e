import type { RunRow } from '../../library/runs/rows.ts';
import type { RunStatus } from '../../log/run-status.ts';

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
