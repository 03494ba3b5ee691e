// A chain that works in CARL gives the same results here. Each case goes through the real command, in this process.
import { join } from 'node:path';
import { describe, expect, test, type TestContext } from 'vitest';
import { tempFolder } from '../support/app.ts';
import { repriseInProcess } from '../support/cli.ts';
import { hasPython, onWindows } from '../support/outside.ts';
import { caseGroups, filesFolder, type ConformanceCase } from './case.ts';
import { asExpected } from './compare.ts';
import { startMarkerModel } from './marker-model.ts';

function argumentsOf(given: ConformanceCase, folder: string, tools: string) {
  return [
    ['run', join(folder, 'chain.json'), '--trust', '--force', '--tools', join(filesFolder, tools)],
    `--language=${given.language ?? 'en'}`,
    'answer' in given.expect ? [] : '--json',
    given.input === undefined ? [] : `--input=${given.input}`,
    given.system_prompt ? `--system-prompt=${given.system_prompt}` : [],
    Object.keys(given.files ?? {}).map((name) => `--file=${join(folder, name)}`),
    Object.entries(given.events ?? {}).map(([name, value]) => `--event=${name}=${JSON.stringify(value)}`),
    (given.answers ?? []).map((answer) => `--answer=${answer}`),
    given.keep_going === false ? [] : '--keep-going',
    given.flags ?? [],
  ].flat();
}

function stepOf(row: any) {
  const ended = row.success ? 'ok' : 'failed';
  return {
    number: row.step_number,
    status: row.skipped ? 'skipped' : ended,
    result: row.result ?? '',
    data: row.result_data ?? null,
    metrics: row.metrics ?? {},
  };
}

function contentsOf({ result, reprise }: any) {
  return {
    steps: result.step_results.map(stepOf).toSorted((a: any, b: any) => a.number - b.number),
    history: result.history,
    memory: Object.fromEntries(
      Object.entries<object>(reprise.memory).filter(([, values]) => Object.keys(values).length > 0),
    ),
    replan: (result.replan_events ?? []).map((event: any) => `${event.step_number} ${event.final_action}`),
  };
}

async function play(given: ConformanceCase, tools: string, { expect, onTestFinished }: TestContext) {
  const folder = tempFolder({ ...given.files, 'chain.json': JSON.stringify(given.chain) }, onTestFinished);
  const model = await startMarkerModel(given.replies);
  onTestFinished(() => model.close());
  const { code, stdout, stderr, json } = await repriseInProcess(argumentsOf(given, folder, tools), {
    home: join(folder, 'home'),
    env: { ...model.env, PYTHONDONTWRITEBYTECODE: '1' },
  });
  const outcome = ['succeeded', 'failed', 'refused'][code];
  const printed =
    'answer' in given.expect || outcome === 'refused' ? { answer: stdout.trim() } : contentsOf(json());
  const actual = { outcome, ...printed, ...model.traffic() };
  expect(asExpected(actual, given.expect), `${given.about}\n${stderr}`).toEqual(given.expect);
}

// Side by side, because most of the time goes on waiting out the cases' delays and time limits.
describe.concurrent.for(caseGroups)('$group', ({ group, cases }) => {
  const runsScripts = group === 'agent-skill';
  test.skipIf(runsScripts && (onWindows || !hasPython)).for(cases)('$name', (given, context) =>
    play(given, 'tools.mjs', context),
  );
});

describe.concurrent.skipIf(!hasPython)('tool, written in Python', () => {
  const { cases } = caseGroups.find(({ group }) => group === 'tool')!;
  // A Python tool cannot emit an event.
  const portable = cases.filter(({ chain }) => !JSON.stringify(chain).includes('"tool_name":"emit"'));
  test.for(portable)('$name', (given, context) => play(given, 'tools.py', context));
});

test.for([
  [{ steps: [{ result: 'a' }] }, { steps: [{ result: 'b' }] }],
  [{ steps: ['a', 'b'] }, { steps: ['*'] }],
  [{ steps: [] }, { steps: ['*'] }],
  [{ memory: { default: { kept: 1, stray: 2 } } }, { memory: { default: { kept: 1 } } }],
  [{}, { outcome: 'succeeded' }],
])('the comparison tells %j from %j', ([actual, expected]) => {
  expect(asExpected(actual, expected)).not.toEqual(expected);
});
