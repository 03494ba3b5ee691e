import { expect, test } from 'vitest';
import { validateChain } from '../../../src/main/engine/registry.ts';
import { viewOf } from '../../../src/main/log/reducer.ts';
import { carlResult } from '../../../src/main/log/result.ts';
import { preflight } from '../../../src/main/app/preflight/index.ts';
import { testApp } from '../../support/app.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { failing, statuses, tool } from '../../support/steps.ts';

const echoOf = (value: string) => ({ tool_name: 'echo', input_mapping: { value } });
const planner = (number: number, config: object = {}) => ({
  number,
  title: `S${number}`,
  step_type: 'planner',
  step_config: { instruction: `Plan ${number}`, actions: { a: echoOf("'a'"), b: echoOf("'b'") }, ...config },
});
const echo = ({ value }: any) => value;
const both = () => '{"actions": ["b", "a"]}';

test.each([
  [{ steps: [planner(1, { actions: {} })] }, 'fault-empty'],
  [{ steps: [planner(1, { actions: { ' ': echoOf('a') } })] }, 'fault-action-name'],
  [{ steps: [planner(1, { actions: { a: {} } })] }, 'fault-required'],
  [{ steps: [planner(1, { max_actions: 17 })] }, 'fault-above-most'],
  [{ steps: [planner(1), planner(2)], max_injections: 3 }, 'fault-planner-budget'],
  [{ steps: [planner(1)], replan_policy: { checkers: [{ type: 'rule_based' }] } }, 'fault-planner-replan'],
])('%# is invalid', (chain, code) => {
  expect(validateChain(chain as any).faults.map(({ problem }) => problem.code)).toEqual([code]);
});

test('planners take their numbers in list order, whichever answers first', async () => {
  const secondAnswered = Promise.withResolvers<void>();
  const steps = [
    planner(7),
    planner(2),
    tool(3, 'echo', [7], { value: '$steps.7.result_data.step_numbers' }),
  ];
  const { row, history, events, result } = await runTestChain(steps, {
    eager: true,
    tools: { echo },
    onEvent: (event) => event.type === 'step-succeeded' && secondAnswered.resolve(),
    reply: ({ text }) => (text.includes('Plan 7') ? secondAnswered.promise.then(both) : both()),
  });
  expect([row(3).result, row(2).result_data.step_numbers]).toEqual(['[8, 9]', [10, 11]]);
  expect(history.map((entry) => Number(/\d+/.exec(entry)))).toEqual([2, 7, 8, 10, 9, 11, 3]);
  expect(carlResult(viewOf(structuredClone(events)))).toEqual(result);
});

test('an action reads the one before it, and a failure stops what is left', async () => {
  const actions = {
    a: echoOf("'a'"),
    b: echoOf('$steps.3.result'),
    c: { tool_name: 'fail' },
    d: echoOf("'d'"),
  };
  const run = await runTestChain(
    { fail_fast: true, steps: [planner(1, { actions, max_actions: 4 }), tool(2, 'echo', [1])] },
    { tools: { echo, fail: failing }, reply: () => '{"actions": ["a", "b", "c", "d"]}' },
  );
  expect(run.row(4).result).toBe('a');
  expect(statuses(run)).toEqual({ 1: 'ok', 2: 'skipped', 3: 'ok', 4: 'ok', 5: 'failed', 6: 'skipped' });
});

test('nothing is added in the wave that ends the chain', async () => {
  const end = { number: 2, title: 'End', step_type: 'terminate', step_config: { output: 'over' } };
  const { rows } = await runTestChain([planner(1), end], { tools: { echo }, reply: both });
  expect(rows.map((row) => row.result_data)).toEqual([{ actions: ['b', 'a'] }, 'over']);
});

test('preflight requires every action’s tools, and takes references to added steps', async () => {
  const sum = (expression: string) => ({ tool_name: 'calculator', input_mapping: { expression } });
  const actions = {
    a: sum('$steps.1.result'),
    b: { ...sum("'1'"), error_recovery: { on_timeout: 'spare' } },
  };
  const after = (number: number, source: string) => tool(number, 'calculator', [1], { expression: source });
  const steps = [planner(1, { actions }), after(2, '$steps.5.result'), after(3, '$steps.6.result')];
  const report = await preflight(testApp(), { unsaved: JSON.stringify({ steps }) });
  const ofSteps = report.findings.filter(({ code }) => /^(reference|tool|inputs|fallback)/.test(code));
  expect(ofSteps.map(({ step, code }) => `${step} ${code}`).sort()).toEqual([
    '1 inputs-unmapped',
    '1 tool-unknown',
    '3 reference-step-missing',
  ]);
  expect(report).toMatchObject({ required_tools: ['calculator', 'spare'], missing_tools: ['spare'] });
});
