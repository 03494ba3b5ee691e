// A test's score, and what got better or worse since another.
import { verdictsOf, type Verdict } from '../../library/examples/rows.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { groupOf, message } from '../../messages/index.ts';
import type { App } from '../app.ts';
import { getBatch, listBatches, type BatchItem, type BatchSummary } from '../batches/results.ts';
import type { TestedExample } from './test.ts';

export interface TestItem extends Pick<BatchItem, 'label' | 'answer' | 'reasons'> {
  example: TestedExample;
  /** `unknown` is no pass, but nor does it say anything of the chain: the test or its judge stopped short. */
  state: 'passed' | 'failed' | 'unknown' | 'pending' | 'running' | 'waiting';
  runId: string | null;
}

type Shared = 'id' | 'version' | 'isDraft' | 'models' | 'createdAt' | 'tokens' | 'cost' | 'pause';

export interface Test extends Pick<BatchSummary, Shared> {
  isRunning: boolean;
  passed: number;
  items: TestItem[];
}

export interface ComparedTest extends Test {
  against: string | null;
  /** Ids of examples. */
  better: string[];
  worse: string[];
}

const testsSearched = 50;

function standingOf(
  { status, reasons }: BatchItem,
  verdict: Verdict | undefined,
  isRunning: boolean,
): Pick<TestItem, 'state' | 'reasons'> {
  if (verdict) {
    const decided = verdict.passed ? 'passed' : 'failed';
    return { state: verdict.passed === null ? 'unknown' : decided, reasons: verdict.reasons };
  }
  if (status === 'failed' || status === 'refused')
    return { state: reasons.some(({ code }) => groupOf(code) === 'budget') ? 'unknown' : 'failed', reasons };
  if (!isRunning) return { state: 'unknown', reasons: [message('verdict-not-reached')] };
  return { state: status === 'pending' || status === 'waiting' ? status : 'running', reasons: [] };
}

export async function getTest(app: App, idOrPrefix: string): Promise<Test> {
  const batch = await getBatch(app, idOrPrefix);
  const { id, version, isDraft, models, createdAt, tokens, cost, pause } = batch;
  const isRunning = batch.status === 'running';
  const verdicts = verdictsOf(app.library, id);
  const items = batch.items.map((item) => ({
    example: item.about as TestedExample,
    label: item.label,
    answer: item.answer,
    runId: item.run?.id ?? null,
    ...standingOf(item, verdicts.get(item.position), isRunning),
  }));
  const passed = items.filter(({ state }) => state === 'passed').length;
  return { id, version, isDraft, models, createdAt, tokens, cost, pause, isRunning, passed, items };
}

/** An example that was changed between the two is neither better nor worse. */
export function compared(test: Test, earlier: Test | undefined): ComparedTest {
  const keyOf = ({ example }: TestItem): string => `${example.id} ${example.fingerprint}`;
  const before = new Map(earlier?.items.map((item) => [keyOf(item), item.state]));
  const gone = (from: TestItem['state'], to: TestItem['state']): string[] =>
    test.items
      .filter((item) => before.get(keyOf(item)) === from && item.state === to)
      .map(({ example }) => example.id);
  return {
    ...test,
    against: earlier?.id ?? null,
    better: gone('failed', 'passed'),
    worse: gone('passed', 'failed'),
  };
}

const testsOf = (app: App, chainId: string, limit: number): BatchSummary[] =>
  listBatches(app, { chainId, kind: 'test', limit });

/** A test of unsaved work, or one that stopped short, is a poor measure for the next. */
const isMeasure = ({ isDraft, status }: BatchSummary): boolean =>
  !isDraft && (status === 'succeeded' || status === 'failed');

/** The test that is named, else the chain's last. */
export async function testToCompareWith(
  app: App,
  chainId: string,
  named?: string,
): Promise<Test | undefined> {
  const tests = testsOf(app, chainId, named === undefined ? testsSearched : Number.MAX_SAFE_INTEGER);
  const [found, another] = tests.filter((test) =>
    named === undefined ? isMeasure(test) : test.id.startsWith(named),
  );
  if (named !== undefined && (!found || another))
    throw new RepriseError('test-not-of-chain', { test: named });
  return found && getTest(app, found.id);
}

/** Newest first. Each is compared with the test `against`, or else with the last before it. The newest one's
 * measure is listed whatever the limit. */
export async function listTests(
  app: App,
  { chainId, limit, against }: { chainId: string; limit: number; against?: string },
): Promise<{ tests: ComparedTest[]; hasMore: boolean }> {
  const all = testsOf(app, chainId, limit + testsSearched);
  const chosen = all.find(({ id }) => id === against);
  const loaded = new Map<string, Test>();
  async function load({ id }: BatchSummary): Promise<Test> {
    const test = loaded.get(id) ?? (await getTest(app, id));
    loaded.set(id, test);
    return test;
  }
  const tests: ComparedTest[] = [];
  for (const [index, summary] of all.entries()) {
    if (index >= limit && summary !== chosen && summary.id !== tests[0]?.against) continue;
    const earlier = chosen ?? all.slice(index + 1).find(isMeasure);
    tests.push(
      compared(await load(summary), earlier && earlier !== summary ? await load(earlier) : undefined),
    );
  }
  return { tests, hasMore: all.length > tests.length };
}
