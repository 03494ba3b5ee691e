import { objectOrEmpty } from '../../chain/care.ts';
import { parseJson } from '../../chain/json-text.ts';
import type { JsonObject } from '../../chain/json.ts';
import { readContents } from '../../library/runs/contents.ts';
import { listFollowUps, type FollowUp } from '../../library/runs/follow-ups.ts';
import { findRunRow, type RunRow } from '../../library/runs/rows.ts';
import type { RunSetup } from '../../library/runs/setup.ts';
import { finalAnswer } from '../../log/answer.ts';
import type { RunEvent } from '../../log/events.ts';
import type { RunView } from '../../log/run-view.ts';
import type { App } from '../app.ts';
import { summaryOf, type RunSummary } from '../live/run-summary.ts';
import { refreshStatuses } from '../live/statuses.ts';

/** All that the library holds of a run. */
export interface LoadedRun {
  summary: RunSummary;
  setup: RunSetup;
  /** Empty if the run was imported without its chain. */
  chainDocument: JsonObject;
  view: RunView;
  answer: string;
  followUps: FollowUp[];
}

export interface StoredRun extends LoadedRun {
  row: RunRow;
  events: RunEvent[];
}

export function documentOf({ chainText }: RunSetup): JsonObject {
  return chainText === null ? {} : objectOrEmpty(parseJson(chainText));
}

export function loadedRun(app: App, row: RunRow, setup: RunSetup, view: RunView): LoadedRun {
  let document: JsonObject | undefined;
  return {
    summary: summaryOf(row),
    setup,
    get chainDocument() {
      return (document ??= documentOf(setup));
    },
    view,
    answer: finalAnswer(view),
    followUps: listFollowUps(app.library, row.key),
  };
}

export function findRun(app: App, idOrPrefix: string): RunRow {
  refreshStatuses(app);
  return findRunRow(app.library, idOrPrefix);
}

export function loadRun(app: App, idOrPrefix: string): StoredRun {
  const row = findRun(app, idOrPrefix);
  const { setup, events, view } = readContents(app.library, row);
  return Object.assign(loadedRun(app, row, setup, view), { row, events });
}
