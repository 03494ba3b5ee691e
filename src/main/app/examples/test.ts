// A test is a batch with an item for each example. Each answer is judged as its run ends.
import { createPatternPort } from '../../adapters/patterns/index.ts';
import type { PatternPort } from '../../engine/ports/patterns.ts';
import { fingerprintOfExample, putVerdict, type Verdict } from '../../library/examples/rows.ts';
import { withoutLimit } from '../../library/write-lock.ts';
import { causeOf, RepriseError } from '../../messages/errors/index.ts';
import { groupOf, message } from '../../messages/index.ts';
import type { App } from '../app.ts';
import { planBatch, type BatchPlan, type BatchRequest } from '../batches/plan.ts';
import { startBatch, type StartedBatch } from '../batches/start.ts';
import type { ListedItem } from '../batches/stored.ts';
import type { BatchHost } from '../batches/work.ts';
import { findChain } from '../chains/index.ts';
import type { LoadedRun } from '../history/load.ts';
import { requireModel } from '../models/resolve.ts';
import type { RunCaller } from '../preflight/plan.ts';
import type { RunChoices } from '../preflight/request.ts';
import { askJudge, type Judge } from './judge.ts';
import { labelOf, listExamples, type Example } from './manage.ts';
import { faultsByRule, isSameText } from './match.ts';

export type TestRequest = Pick<BatchRequest, 'chain' | 'version' | 'draft' | 'options' | 'concurrency'>;

/** What an item keeps of its example, which may be changed or removed later. Libraries store this shape. */
export type TestedExample = Pick<Example, 'id' | 'expected' | 'match'> & { fingerprint: string };

/** The test's way of reading outranks the example's, and the example's values outrank those given for all. */
function itemFor(example: Example, forAll: RunChoices): ListedItem {
  const { id, input, files, options, expected, match } = example;
  const { runtimeInput, reading, passageTokens, ...others } = options;
  const about: TestedExample = { id, expected, match, fingerprint: fingerprintOfExample(example) };
  return {
    label: labelOf(example),
    task: input,
    files,
    options: {
      ...others,
      ...(reading && !forAll.reading && { reading, passageTokens }),
      runtimeInput: { ...forAll.runtimeInput, ...runtimeInput },
    },
    about,
  };
}

export async function planTest(app: App, request: TestRequest, caller?: RunCaller): Promise<BatchPlan> {
  const { id } = await findChain(app, request.chain);
  const items = listExamples(app, id).map((example) => itemFor(example, request.options ?? {}));
  if (items.length === 0) throw new RepriseError('test-no-examples');
  return planBatch(app, { ...request, chain: id, kind: 'test', source: { items } }, caller);
}

interface Means extends Omit<Judge, 'model'> {
  patterns: PatternPort;
  /** Asked for only when a model must judge, since a chain may need none. */
  model: () => Judge['model'];
}

async function verdictOn(
  app: App,
  run: LoadedRun,
  { match, expected }: TestedExample,
  means: Means,
): Promise<Verdict> {
  try {
    if (match !== 'judge') {
      const reasons = await faultsByRule({ match, expected }, run.answer, means);
      return { passed: reasons.length === 0, reasons };
    }
    if (isSameText(expected, run.answer)) return { passed: true, reasons: [] };
    return await askJudge(app, run, expected, { ...means, model: means.model() });
  } catch (error) {
    if (!(error instanceof RepriseError) || groupOf(error.code) === 'library') throw error;
    return { passed: null, reasons: [message('verdict-unknown', causeOf(error))] };
  }
}

/** The judge is on the test's own server, so that answers go nowhere else. By default it is the test's own model. */
export function startTest(
  app: App,
  plan: BatchPlan,
  { judgeModel, ...host }: BatchHost & { judgeModel?: string } = {},
): StartedBatch {
  const { options, lastModel: fallback } = plan.settings;
  const query = { ...options, model: judgeModel ?? options.model, chainId: plan.chain.id, fallback };
  const patterns = createPatternPort();
  const { id, ended } = startBatch(app, plan, {
    ...host,
    async onItemEnded(end, within) {
      const { batchId, position, facts } = end;
      if ('run' in end && end.run.summary.status === 'succeeded') {
        const means = { ...within, patterns, model: () => requireModel(app, query) };
        const verdict = await verdictOn(app, end.run, facts.about as TestedExample, means);
        await app.library.whenFree(
          () => putVerdict(app.library, { batchId, position }, verdict),
          withoutLimit,
        );
        app.changes.publish('batches', 'runs');
      }
      await host.onItemEnded?.(end, within);
    },
  });
  const close = (): void => patterns.close();
  ended.then(close, close);
  return { id, ended };
}
