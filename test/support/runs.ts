import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { App } from '../../src/main/app/app.ts';
import { findChain } from '../../src/main/app/chains/index.ts';
import type { RunRequest } from '../../src/main/app/preflight/index.ts';
import { blockedBy, startRun, type RunHost } from '../../src/main/app/runs/index.ts';
import { tempFolder, testApp } from './app.ts';
import { startScriptedModel, type Script } from './scripted-model.ts';

export const llmStep = (number: number, aim: string, more = {}) => ({
  number,
  title: `Part ${number}`,
  aim,
  ...more,
});

export const typedStep = (number: number, step_type: string, step_config: object, more = {}) => ({
  number,
  title: `Part ${number}`,
  step_type,
  step_config,
  ...more,
});

/** Each step depends on the one before it. */
export const inLine = <Step extends { number: number }>(...steps: Step[]) =>
  steps.map((step, index) => ({ ...step, dependencies: index > 0 ? [steps[index - 1]!.number] : [] }));

export async function scriptedModel(script?: Script) {
  const model = await startScriptedModel(script);
  onTestFinished(() => model.close());
  return model;
}

/** An app with a scripted model and one chain, imported from a folder that also holds the given files. */
export async function appWithChain(
  steps: object[],
  {
    files = {},
    script,
    top = {},
  }: { files?: Record<string, string | Uint8Array>; script?: Script; top?: object } = {},
) {
  const care = {
    display_name: 'Digest',
    task_description: 'Sum it up',
    context_files: Object.keys(files),
    tags: ['work'],
  };
  const folder = tempFolder({
    ...files,
    'chain.json': JSON.stringify({ metadata: { care }, steps, ...top }),
  });
  const model = await scriptedModel(script);
  const app = testApp({ env: model.env });
  const { id: chain } = await findChain(app, join(folder, 'chain.json'));
  return { app, model, folder, chain };
}

export async function started(app: App, request: RunRequest, host?: RunHost) {
  const start = await startRun(app, request, host);
  if (!start.started) throw blockedBy(start.report);
  return start;
}

export const runToEnd = async (app: App, request: RunRequest, host?: RunHost) =>
  (await started(app, request, host)).ended;

/** A seeded generator of numbers from 0 to 1. */
export function seeded(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}
