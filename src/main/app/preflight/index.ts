import type { App } from '../app.ts';
import { planRun, type RunCaller } from './plan.ts';
import type { PreflightReport } from './report.ts';
import type { RunRequest } from './request.ts';

export type { PreflightReport } from './report.ts';
export type { RunChoices, RunRequest } from './request.ts';

/** Says what would happen if the request were run. It calls no model and starts nothing that the chain names. */
export async function preflight(
  app: App,
  request: RunRequest,
  caller: RunCaller = {},
): Promise<PreflightReport> {
  const { report, outside } = await planRun(app, request, caller);
  await outside.close();
  return report;
}
