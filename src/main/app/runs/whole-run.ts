// What takes reading a run's whole log. For a long run that is done in a thread.
import type { Language } from '../../messages/wording.ts';
import { promptOf } from '../../log/prompts.ts';
import type { App } from '../app.ts';
import { writeExport } from '../exchange/write-export.ts';
import { compareRuns } from '../history/compare.ts';
import { annotateRun } from '../history/list.ts';
import { loadRun } from '../history/load.ts';
import { failureOf } from '../history/record.ts';
import { runDetail } from './detail.ts';
import { exportRun, type ExportFormat } from './export.ts';

type OfRun = { id: string };

export const jobs = {
  detail: (app: App, { id }: OfRun) => runDetail(app, id),
  answer: (app: App, { id }: OfRun) => loadRun(app, id).answer,
  failure: (app: App, { id }: OfRun) => failureOf(loadRun(app, id)),
  prompt: (app: App, { id, effect }: OfRun & { effect: number }) => promptOf(loadRun(app, id).view, effect),
  annotate: (app: App, { id, note }: OfRun & { note: string }) => annotateRun(app, id, note),
  compare: (app: App, { id, other }: OfRun & { other: string }) =>
    compareRuns(loadRun(app, id), loadRun(app, other)),
  export: async (app: App, order: OfRun & { format: ExportFormat; language: Language; path: string }) => {
    const { name, content } = await exportRun(loadRun(app, order.id), order.format, order.language);
    await writeExport(order.path, content);
    return { name };
  },
};
