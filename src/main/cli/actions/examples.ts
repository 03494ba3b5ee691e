import { findChain } from '../../app/chains/index.ts';
import { addExamplesFromTable } from '../../app/examples/from-table.ts';
import {
  addExample,
  addExampleFromRun,
  labelOf,
  listExamples,
  removeExample,
  type Added,
  type Example,
  type Expectation,
} from '../../app/examples/manage.ts';
import {
  compared,
  getTest,
  testToCompareWith,
  type ComparedTest,
  type TestItem,
} from '../../app/examples/results.ts';
import { planTest, startTest } from '../../app/examples/test.ts';
import { blockedBy } from '../../app/runs/index.ts';
import { terminalVoice } from '../../app/settings/preferences.ts';
import { describe, type Voice } from '../../messages/index.ts';
import type { Cli } from '../cli.ts';
import { canAsk } from '../terminal/ask.ts';
import { followBatch } from '../terminal/follow-batch.ts';
import { runChoicesOf } from '../terminal/run-choices.ts';
import { totalsOf, unlessCalledOff } from '../terminal/run-in-terminal.ts';
import type { RunFlags } from '../terminal/run-options.ts';
import { count, oneLine, table } from '../text.ts';

export interface ExampleFlags extends RunFlags, Partial<Expectation> {
  run?: string;
  csv?: string;
  column?: string;
  sheet?: string;
  encoding?: string;
}

export interface TestFlags extends RunFlags {
  chainVersion?: number;
  against?: string;
  judgeModel?: string;
  concurrency?: number;
}

function printExamples(cli: Cli, examples: readonly Example[]): void {
  const rows = examples.map((one) => [
    one.id,
    oneLine(labelOf(one), 50),
    one.match,
    oneLine(one.expected, 50),
  ]);
  cli.print(
    examples.map(({ id, input, options, files, expected, match }) => ({
      id,
      input,
      runtime_input: options.runtimeInput ?? {},
      files: files.map(({ name }) => name),
      expected,
      match,
    })),
    () => (rows.length > 0 ? table(['ID', 'GIVEN', 'MATCH', 'EXPECTED'], rows) : ''),
  );
}

export async function list(cli: Cli, chain: string): Promise<void> {
  const app = await cli.app();
  const examples = listExamples(app, (await findChain(app, chain)).id);
  if (examples.length === 0) cli.say('The chain has no examples. "reprise examples add" adds them.');
  printExamples(cli, examples);
}

async function addAsTold(cli: Cli, chain: string, flags: ExampleFlags): Promise<Added> {
  const { run, csv, column, sheet, encoding, expected, match } = flags;
  const { input, files, runtimeInput } = await runChoicesOf(flags);
  const app = await cli.app();
  const { id } = await findChain(app, chain);
  if (run !== undefined) return addExampleFromRun(app, id, run, { expected, match });
  if (csv === undefined)
    return addExample(app, id, { input, files, runtimeInput, expected: expected ?? '', match });
  const source = { table: { path: csv, encoding }, column, sheet, runtimeInput, match };
  const { added, warnings } = await addExamplesFromTable(app, id, source);
  for (const warning of warnings) cli.say(`warning: ${describe(warning, 'terminal')}`);
  return added;
}

export async function add(cli: Cli, chain: string, flags: ExampleFlags): Promise<void> {
  const added = await addAsTold(cli, chain, flags);
  const known = added.filter(({ isNew }) => !isNew).length;
  printExamples(
    cli,
    added.map(({ example }) => example),
  );
  cli.say(
    `Added ${count(added.length - known, 'example')}.${known > 0 ? ` The chain had ${known} of them already.` : ''}`,
  );
}

export async function remove(cli: Cli, chain: string, idOrPrefix: string): Promise<void> {
  const app = await cli.app();
  const { id } = await removeExample(app, (await findChain(app, chain)).id, idOrPrefix);
  cli.print({ id, removed: true }, () => `The example ${id} is removed.`);
}

const reasonOf = ({ reasons }: TestItem, voice: Voice): string | null =>
  reasons.map((reason) => describe(reason, voice)).join(' ') || null;

function testJson({
  id,
  version,
  models,
  passed,
  items,
  tokens,
  cost,
  against,
  better,
  worse,
}: ComparedTest): object {
  return {
    id,
    version,
    model: models.join(', ') || null,
    passed,
    total: items.length,
    tokens,
    cost,
    items: items.map((item) => ({
      example: item.example.id,
      passed: item.state === 'passed',
      answer: item.answer,
      expected: item.example.expected,
      reason: reasonOf(item, 'terminal'),
      run_id: item.runId,
    })),
    against,
    better,
    worse,
  };
}

function testText(result: ComparedTest, voice: Voice): string {
  const { id, version, models, passed, items, against, better, worse } = result;
  const misses = items
    .filter(({ state }) => state !== 'passed')
    .map((item) => {
      const { example, label, answer } = item;
      const miss = worse.includes(example.id) ? 'WORSE' : 'MISSED';
      const texts = answer === null ? [] : [`Expected: ${example.expected}`, `Answer:   ${answer}`];
      const lines = [reasonOf(item, voice) ?? '', ...texts].map((line) => `  ${oneLine(line, 300)}`);
      return [
        `${item.state === 'failed' ? miss : 'NOT JUDGED'} ${example.id} ${oneLine(label)}`,
        ...lines,
      ].join('\n');
    });
  const changes = against
    ? `, ${worse.length} worse and ${better.length} better than in test ${against}`
    : '';
  const facts = [`version ${version}`, ...models, totalsOf({ ...result, duration: null })].filter(Boolean);
  return [...misses, `${passed} of ${items.length} passed${changes}.\nTest ${id}: ${facts.join(', ')}.`].join(
    '\n\n',
  );
}

export async function test(cli: Cli, chain: string, flags: TestFlags, signal: AbortSignal): Promise<void> {
  const { chainVersion: version, against, judgeModel, concurrency } = flags;
  const options = await runChoicesOf(flags);
  const app = await cli.app();
  const planning = planTest(app, { chain, version, options, concurrency }, { canAsk: canAsk(), signal });
  const plan = await unlessCalledOff(cli, signal, planning);
  if (!plan.preview.ok && !options.force) throw blockedBy(plan.preview.report);
  const earlier = await testToCompareWith(app, plan.chain.id, against);

  const { id } = await followBatch(cli, signal, (host) => startTest(app, plan, { ...host, judgeModel }));
  const result = compared(await getTest(app, id), earlier);
  const voice = terminalVoice(app);
  if (result.pause) cli.say(describe(result.pause, voice));
  cli.print(testJson(result), () => testText(result, voice));
  if (result.passed === result.items.length) cli.outcome = 'done';
  else cli.outcome = signal.aborted ? 'cancelled' : 'failed';
}
