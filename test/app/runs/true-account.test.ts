// What a run's export, inputs and comparison say must be what happened.
import { expect, onTestFinished, test, vi } from 'vitest';
import { compareRuns } from '../../../src/main/app/history/compare.ts';
import { exportRun } from '../../../src/main/app/runs/export.ts';
import { cancelRun } from '../../../src/main/app/runs/live.ts';
import { mapTool } from '../../../src/main/app/tools/manage.ts';
import { viewOf } from '../../../src/main/log/reducer.ts';
import { settingsSent } from '../../../src/main/log/settings-sent.ts';
import { describe } from '../../../src/main/messages/index.ts';
import { clientOf } from '../../support/app.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { appWithChain, inLine, llmStep, runToEnd, started, typedStep } from '../../support/runs.ts';
import { stall } from '../../support/scripted-model.ts';

const twoSteps = inLine(llmStep(1, 'Read'), llmStep(2, 'Conclude'));

test('a cancelled run has no answer in its export, and Compare does not blame the model', async () => {
  const { app, chain, model } = await appWithChain(twoSteps);
  const whole = await runToEnd(app, { chain });
  model.script = ({ index }) => (index === 2 ? 'A scripted reply.' : stall());
  const { id, ended } = await started(app, { chain });
  await vi.waitFor(() => expect(model.requests).toHaveLength(4), 20_000);
  await cancelRun(app, id);
  const cancelled = await ended;

  expect((await exportRun(whole, 'md')).content).toContain('## Answer');
  for (const format of ['md', 'html'] as const) {
    const { content: text } = await exportRun(cancelled, format);
    expect(text).toContain('Last result, with the run unfinished');
    expect(text).not.toContain('Answer');
  }
  expect(compareRuns(whole, cancelled)).toMatchObject({
    inputs: [],
    first_divergence: 2,
    cause: 'unfinished',
  });
});

test('Compare tells a person, a model and a failure apart', async () => {
  const steps = inLine<any>(typedStep(1, 'human_input', {}), llmStep(2, 'Conclude'));
  const { app, chain, model } = await appWithChain(steps);
  const first = await runToEnd(app, { chain, answers: ['yes'] });
  const causeWith = async (answer: string) =>
    compareRuns(first, await runToEnd(app, { chain, answers: [answer] })).cause;
  expect(await causeWith('yes')).toBeNull();
  expect(await causeWith('no')).toBe('person');
  model.script = () => 'Something else.';
  expect(await causeWith('yes')).toBe('model');
  model.script = () => ({ status: 400 });
  expect(await causeWith('yes')).toBe('failure');
});

test('Compare names a tool that stood in for another', async () => {
  const { app, chain } = await appWithChain([typedStep(1, 'tool', { tool_name: 'lookup' })]);
  const functions = { current_datetime: () => 'Monday', calculator: () => 4 };
  async function runWith(to: string) {
    await mapTool(app, { chainId: chain, tool: 'lookup', to });
    return runToEnd(app, { chain }, { functions });
  }
  expect(compareRuns(await runWith('current_datetime'), await runWith('calculator'))).toMatchObject({
    inputs: [{ name: 'tool_stand_ins', before: 'lookup → current_datetime', after: 'lookup → calculator' }],
    cause: 'tool',
  });
});

test('the settings shown are those that were sent', async () => {
  const steps = [
    llmStep(1, 'Read'),
    llmStep(2, 'Conclude', { llm_config: { model: 'large', max_tokens: 50 } }),
  ];
  const { view } = await runTestChain({ steps, default_llm_config: { temperature: 0.3 } });
  expect(settingsSent(view)).toEqual({ model: ['scripted', 'large'], temperature: [0.3], max_tokens: [50] });
});

test('a clock that is set back makes no duration negative, in a new log or an old one', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  function reply() {
    vi.setSystemTime(Date.now() - 3_600_000);
    return 'Done.';
  }
  const { events, row } = await runTestChain(twoSteps, { reply });
  const times = events.map(({ at }) => at);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(row(2).execution_time).toBeGreaterThanOrEqual(0);

  const old = viewOf(events.map((event, index) => ({ ...event, at: 1e12 - index * 1000 })));
  expect(old.activeTime).toBe(0);
  for (const { startedAt, endedAt } of [...old.executions.values(), ...old.effects.values()])
    expect(endedAt).toBe(startedAt);
});

test('a Russian report and the last run’s failure hold no English of Reprise’s own', async () => {
  const output_schema = { type: 'object', properties: { срок: { minimum: 1 } }, required: ['цена'] };
  const steps = [
    {
      ...typedStep(1, 'structured_output', { output_schema, input_source: '$outer_context' }),
      title: 'Разбор',
    },
  ];
  const { app, chain } = await appWithChain(steps, { script: () => '{"срок": 0}' });
  const run = await runToEnd(app, { chain, input: 'Разбери' });
  const failure = await (await clientOf(app)).runs.failure({ id: run.summary.id });
  expect(describe(failure!, 'ru')).toContain(
    'в $ нет поля "цена"; значение $.срок нарушает условие minimum 1',
  );
  const { content: text } = await exportRun(run, 'md', 'ru');
  expect(text).toContain('нет поля');
  expect(text).not.toMatch(/structured|must|value/);
});

test('a Russian report words the status lines that CARL fixes in English', async () => {
  const { app, chain } = await appWithChain(
    inLine<any>(
      llmStep(1, 'Read'),
      typedStep(2, 'memory', { operation: 'write', memory_key: 'итог', value_source: '$steps.1.result' }),
      typedStep(3, 'conditional', { branches: [{ condition: 'nonempty', next_step: 4 }] }),
      typedStep(4, 'evaluation', { evaluates_step: 1, criteria: ['contains:пеня'], on_fail: 'continue' }),
    ),
  );
  const { content: text } = await exportRun(await runToEnd(app, { chain }), 'md', 'ru');
  expect(text).toMatch(/Записано в default.итог.*Выбран шаг 4.*Не выполнены критерии: contains:пеня/s);
  expect(text).not.toMatch(/Written|Condition|EVALUATION|Failed/);
});

test('a rule’s reason reads in Russian, and CARL’s record gains no key', async () => {
  const replan_policy = { checkers: [{ type: 'rule_based', name: 'Правило', result_substrings: ['?'] }] };
  const { view } = await runTestChain({ steps: [llmStep(1, 'Read')], replan_policy });
  const { decision, remarks } = view.executions.get('1#1')!;
  expect(describe(remarks!.votes[0]!, 'ru')).toBe('Правило: ни одно правило не сработало.');
  expect(decision!.checker_votes[0]).not.toHaveProperty('about');
});
