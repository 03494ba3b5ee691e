import { z } from 'zod';
import { matchWays } from '../../chain/match-ways.ts';
import { runSettings } from '../../engine/run-settings.ts';
import { storedExample } from '../../library/examples/example.ts';
import { fingerprintOfExample } from '../../library/examples/rows.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { namedInputsOf } from '../../chain/named-inputs.ts';
import type { App } from '../app.ts';
import type { BatchPlan } from '../batches/plan.ts';
import { getChain } from '../chains/index.ts';
import { pickedFile } from '../files/picked-file.ts';
import { rememberedWay } from '../preflight/reading.ts';
import { windowRunChoices } from '../preflight/request.ts';
import { procedure } from '../procedure.ts';
import { addExamplesFromTable } from './from-table.ts';
import {
  addExample,
  addExampleFromRun,
  briefOf,
  editExample,
  labelOf,
  listExamples,
  removeExample,
  restoreExample,
} from './manage.ts';
import { expectationMetBy, fieldDifferences } from './match.ts';
import { getTest, listTests } from './results.ts';
import { planTest, startTest } from './test.ts';

const ofChain = z.object({ chainId: z.string() });
const ofExample = ofChain.extend({ id: z.string() });

const written = z.object({
  input: z.string().optional(),
  runtimeInput: runSettings.shape.runtimeInput,
  files: z.array(pickedFile).optional(),
  expected: z.string(),
  match: z.enum(matchWays).optional(),
});

const testRequest = z.object({
  chain: z.string(),
  version: z.int().optional(),
  draft: z.string().optional(),
  options: windowRunChoices.omit({ files: true }).optional(),
});

/** Files are read in the way that the chain remembers, unless the test names one. */
function planAsUsual(
  app: App,
  request: z.output<typeof testRequest>,
  signal?: AbortSignal,
): Promise<BatchPlan> {
  const options = { ...rememberedWay(app, request.chain), ...request.options };
  return planTest(app, { ...request, options }, { canAsk: true, signal });
}

export const examplesProcedures = {
  list: procedure.input(ofChain).handler(({ context: { app }, input: { chainId } }) => ({
    examples: listExamples(app, chainId).map((example) => ({
      ...example,
      label: labelOf(example),
      brief: briefOf(example),
      fingerprint: fingerprintOfExample(example),
    })),
    namedInputs: namedInputsOf(getChain(app, chainId).document),
  })),

  add: procedure
    .input(ofChain.extend(written.shape))
    .handler(({ context: { app }, input }) => addExample(app, input.chainId, input)),

  addFromRun: procedure
    .input(ofChain.extend({ run: z.string() }))
    .handler(({ context: { app }, input }) => addExampleFromRun(app, input.chainId, input.run)),

  addFromTable: procedure
    .input(ofChain.extend({ table: pickedFile }))
    .handler(({ context: { app }, input: { chainId, table } }) =>
      addExamplesFromTable(app, chainId, { table }),
    ),

  edit: procedure
    .input(ofExample.extend({ ...written.shape, keptFiles: z.array(z.string()).optional() }))
    .handler(({ context: { app }, input }) => editExample(app, input.chainId, input.id, input)),

  remove: procedure
    .input(ofExample)
    .handler(({ context: { app }, input }) => removeExample(app, input.chainId, input.id)),

  restore: procedure
    .input(ofChain.extend({ example: storedExample }))
    .handler(({ context: { app }, input }) => restoreExample(app, input.chainId, input.example)),

  /** Without the texts, since a window asks again and again while a test runs. */
  tests: procedure
    .input(ofChain.extend({ limit: z.int().min(1), against: z.string().optional() }))
    .handler(async ({ context: { app }, input }) => {
      const { tests, hasMore } = await listTests(app, input);
      return {
        tests: tests.map(({ items, ...test }) => ({
          ...test,
          items: items.map(({ example: { id, fingerprint }, state }) => ({ id, fingerprint, state })),
        })),
        hasMore,
      };
    }),

  score: procedure.input(z.object({ test: z.string() })).handler(async ({ context: { app }, input }) => {
    const { passed, items, isRunning } = await getTest(app, input.test);
    return { passed, total: items.length, isRunning };
  }),

  result: procedure
    .input(z.object({ test: z.string(), example: z.string() }))
    .handler(async ({ context: { app }, input }) => {
      const item = (await getTest(app, input.test)).items.find(({ example }) => example.id === input.example);
      if (!item) throw new RepriseError('example-not-found', { id: input.example });
      const { example, answer } = item;
      const hasFields = example.match === 'fields' && answer !== null;
      return {
        ...item,
        wouldPassWith: answer && expectationMetBy(example, answer),
        differences: hasFields ? fieldDifferences(example.expected, answer) : undefined,
      };
    }),

  test: procedure.input(testRequest).handler(async ({ context: { app }, input }) => {
    const plan = await planAsUsual(app, input);
    return plan.preview.ok ? (await app.library.whenFree(() => startTest(app, plan))).id : null;
  }),
};

/** It is a check of the chain, and goes stale when those do. */
export const previewTest = procedure
  .input(testRequest)
  .handler(async ({ context: { app }, input, signal }) => (await planAsUsual(app, input, signal)).preview);
