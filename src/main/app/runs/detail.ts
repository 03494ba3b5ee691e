// What the run screen needs besides the events.
import type { JsonObject } from '../../chain/json.ts';
import { taskText } from '../../engine/run-inputs.ts';
import { storedContent, type Content } from '../../library/blobs.ts';
import { readContents, readSetup } from '../../library/runs/contents.ts';
import { listRunOutputs, type RunOutput } from '../../library/runs/outputs.ts';
import { versionNumberOf } from '../../library/runs/rows.ts';
import type { RunFile, RunSetup } from '../../library/runs/setup.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Finding } from '../../messages/findings/index.ts';
import type { App } from '../app.ts';
import { chainToday } from '../chains/index.ts';
import { whyNotResumable } from '../history/resumable.ts';
import { documentOf, findRun } from '../history/load.ts';
import { summaryOf, type RunSummary } from '../live/run-summary.ts';

export interface RunDetail extends RunSummary {
  /** Empty if the run was imported without its chain. */
  chainDocument: JsonObject;
  /** Null if the chain is no longer in the library. */
  chainToday: { name: string; isSameVersion: boolean } | null;
  /** Null for an unsaved edit, and when the chain is gone. */
  versionNumber: number | null;
  /** The task and the settings. */
  inputs: Omit<RunSetup['inputs'], 'files'>;
  /** With the named inputs, as models were shown it. A source in the task has its offsets in this. */
  task: string;
  files: RunFile[];
  outputs: RunOutput[];
  budget: RunSetup['budget'];
  baseUrl: string | null;
  /** What preflight warned of. */
  findings: Finding[];
  rerun: RunSetup['rerun'] | null;
  isResumable: boolean;
  /** An imported result can be read, and rerun if it has a chain, but not resumed. */
  isImported: boolean;
}

export function runDetail(app: App, run: string): RunDetail {
  const row = findRun(app, run);
  const setup = readSetup(app.library, row);
  const { files: _texts, ...inputs } = setup.inputs;
  const today = chainToday(app, row.chainId);
  const summary = summaryOf(row);
  const obstacle = whyNotResumable({
    summary,
    setup,
    get view() {
      return readContents(app.library, row).view;
    },
  });
  return {
    ...summary,
    chainDocument: documentOf(setup),
    chainToday: today ? { name: today.name, isSameVersion: today.versionId === row.chainVersion } : null,
    versionNumber: versionNumberOf(app.library, row),
    inputs,
    task: taskText(inputs),
    files: setup.files,
    outputs: listRunOutputs(app.library, row.key),
    budget: setup.budget,
    baseUrl: setup.local?.endpoint?.baseUrl ?? null,
    findings: setup.findings ?? [],
    rerun: setup.rerun ?? null,
    isResumable: !obstacle,
    isImported: setup.record !== undefined,
  };
}

/** A file that the run was given or made, as it was then. */
export function runFile(app: App, run: string, file: { name: string; sha256?: string }): Content {
  const row = findRun(app, run);
  const found = [...readSetup(app.library, row).files, ...listRunOutputs(app.library, row.key)].find(
    ({ name, sha256 }) => name.normalize() === file.name.normalize() && sha256 === (file.sha256 ?? sha256),
  );
  if (!found) throw new RepriseError('run-file-unknown');
  return storedContent(app.library, found.sha256);
}
