import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { ModelError } from '../../../src/main/engine/ports/model.ts';
import { UnusableValue } from '../../../src/main/engine/ports/tools.ts';
import { findStepType } from '../../../src/main/engine/registry.ts';
import { verbatim } from '../../../src/main/messages/index.ts';
import { runTestChain, type TestRun } from '../../support/run-chain.ts';

const step = (step_type: string, step_config: object, number = 1) => ({
  number,
  title: 'T',
  step_type,
  step_config,
  dependencies: number > 1 ? [number - 1] : [],
});

async function runOne(type: string, config: object, options: TestRun = {}) {
  const run = await runTestChain([step(type, config)], options);
  return { ...run, ...run.row(1), entry: run.history[0] };
}

test.each(['tool', 'memory', 'transform', 'conditional', 'evaluation'])(
  'a form can be derived for %s',
  (type) => {
    const schema = z.toJSONSchema(findStepType(type)!.schema, { io: 'input' });
    expect(JSON.stringify(schema)).toContain('"role":"reference"');
  },
);

describe('tool', () => {
  const fail = (error: Error) => () => Promise.reject(error);

  test('converts its arguments by their declared types, and passes on what cannot be converted', async () => {
    const input_mapping = {
      a: "' 1_0 '",
      b: '3.7',
      c: "'.5'",
      d: 'Yes',
      e: '[1]',
      f: '',
      g: '$inputs.x',
      h: 'two words',
    };
    const parameters = Object.entries({
      a: 'int',
      b: 'int',
      c: 'float',
      d: 'bool',
      e: 'list',
      f: 'bool',
    }).map(([name, type]) => ({ name, type }));
    const run = await runOne(
      'tool',
      { tool_name: 'echo', input_mapping, parameters },
      { tools: { echo: (args) => args } },
    );
    expect(run.result_data).toEqual({
      a: 10,
      b: '3.7',
      c: 0.5,
      d: true,
      e: [1],
      f: false,
      g: null,
      h: 'two words',
    });
  });

  test('retries, then names the fallback that answered', async () => {
    let calls = 0;
    const tools = { main: () => (calls++, Promise.reject(new Error('down'))), spare: () => false };
    const error_recovery = { retry_max: 2, on_exception: 'spare' };
    const run = await runOne('tool', { tool_name: 'main', error_recovery }, { tools, language: 'ru' });
    expect([calls, run.entry]).toEqual([3, 'Шаг 1. T [ИНСТРУМЕНТ: spare]\nРезультат: false\n']);
  });

  test('a timeout ends the attempts, and takes only its own fallback', async () => {
    let calls = 0;
    const tools = { main: () => new Promise(() => calls++), spare: () => 'spare' };
    const config = {
      tool_name: 'main',
      timeout: 0.01,
      error_recovery: { retry_max: 2, on_exception: 'spare' },
    };
    const run = await runOne('tool', config, { tools });
    expect([calls, run.error_message]).toEqual([1, expect.stringContaining('timed out')]);
  });

  test('keeps both errors when the fallback fails too', async () => {
    const tools = { main: fail(new Error('first')), spare: fail(new Error('second')) };
    const run = await runOne(
      'tool',
      { tool_name: 'main', error_recovery: { on_exception: 'spare' } },
      { tools },
    );
    expect(run.error_message).toMatch(/first.*second/s);
  });

  test.each([
    { tool_name: 'absent' },
    { tool_name: 'spare', allowed_tool_tags: ['safe'] },
    { tool_name: 'odd' },
  ])('has no fallback for %j', async (config) => {
    const tools = { spare: () => 1, odd: fail(new UnusableValue(verbatim('a date'))) };
    const run = await runOne('tool', { ...config, error_recovery: { on_exception: 'spare' } }, { tools });
    expect(run.status).toBe('failed');
  });
});

describe('memory', () => {
  const run = (...configs: object[]) =>
    runTestChain(configs.map((config, index) => step('memory', { memory_key: 'a.b', ...config }, index + 1)));

  test('appends, lists and deletes, and never changes an earlier result', async () => {
    const { rows, memory } = await run(
      { operation: 'write', default_value: [1] },
      { operation: 'append', value_source: 'word' },
      { operation: 'read' },
      { operation: 'list' },
      { operation: 'delete' },
      { operation: 'delete' },
    );
    expect(rows.map((row) => row.result)).toEqual([
      'Written to default.a.b',
      'Appended to default.a.b',
      '[1, "word"]',
      'a.b',
      'Deleted default.a.b',
      'Key not found',
    ]);
    expect([rows[0].result_data.value, memory.default]).toEqual([[1], {}]);
  });

  test('a stored null is a value: it hides the default and takes no append', async () => {
    const { rows } = await run(
      { operation: 'write', value_source: '$memory.absent', default_value: 1 },
      { operation: 'read', default_value: 2 },
      { operation: 'append' },
    );
    expect([rows[1].result, rows[2].success]).toEqual(['null', false]);
  });
});

test.each<[object, string, unknown]>([
  [{ transform_type: 'extract', expression: '\\d+' }, 'a1 b22', ['1', '22']],
  [{ transform_type: 'extract', expression: '(\\w)=' }, 'a=1', ['a']],
  [
    { transform_type: 'extract', expression: '(\\d)(px)?' },
    '1px 2',
    [
      ['1', 'px'],
      ['2', ''],
    ],
  ],
  [{ transform_type: 'filter', expression: '^E' }, 'E1\nW2', ['E1']],
  [{ transform_type: 'filter', expression: 'True' }, '[{"ok": true}, 1]', [{ ok: true }]],
  [{ transform_type: 'filter', expression: '(' }, '{"a": 1}', { a: 1 }],
  [{ transform_type: 'format' }, '[null]', '[None]'],
  [{ transform_type: 'map', map_template: '- {item[n]}' }, '[{"n": 1}]', ['- 1']],
  [{ transform_type: 'aggregate' }, '["a", false]', 'a\nFalse'],
])('transform %j of %j', async (config, input, expected) => {
  expect(
    (await runOne('transform', { input_key: '$outer_context', ...config }, { input })).result_data,
  ).toEqual(expected);
});

describe('conditional', () => {
  const choose = (value: unknown, ...conditions: string[]) =>
    runOne(
      'conditional',
      {
        condition_context_key: '$outer_context.v',
        branches: conditions.map((condition, index) => ({ condition, next_step: index + 2 })),
      },
      { input: JSON.stringify({ v: value }) },
    );

  test.each<[unknown, string[]]>([
    ['Yes ', ['equals:Yes', 'contains:yes', 'equals:Yes ']],
    [2, ['equals:2.00', 'equals:2.0']],
    ['2', ['equals:2.0', 'value > 1', 'int(value) > 1']],
    [[], ['empty', 'value', 'nonempty']],
    [null, ['equals:None', 'empty']],
    ['Срочно!', ['matches:^срочно', 'matches:(?i)^срочно\\b']],
  ])('of %j, only the last of %j holds', async (value, conditions) => {
    const { result_data } = await choose(value, ...conditions);
    expect(result_data).toEqual({ next_step: conditions.length + 1, matched_condition: conditions.at(-1) });
  });

  test('chooses none without a match or a default', async () => {
    expect((await choose('a', 'empty')).entry).toBe(
      'Step 1. T [CONDITIONAL]\nResult: Condition matched: (default), next step: None\n',
    );
  });

  test.each(['matches:(', "f'{value}'"])('%s fails the step', async (condition) => {
    expect((await choose('a', condition, 'True')).status).toBe('failed');
  });
});

describe('evaluation', () => {
  const evaluate = (config: object, options: TestRun = {}) =>
    runOne(
      'evaluation',
      { evaluates_step: 0, input_source: '$outer_context', criteria: ['clear'], ...config },
      { input: 'Revenue grew', ...options },
    );

  test('names the rules that fail, and aborts if told to', async () => {
    const criteria = [
      'contains:REVENUE',
      'startswith:revenue',
      'min_words:2',
      'nonempty',
      "any(w in v for w in ['grew'])",
    ];
    const run = await evaluate({ criteria, on_fail: 'abort' });
    expect(run.error_message).toBe('EVALUATION FAILED: Failed criteria: startswith:revenue; nonempty');
    expect(run.result_data.verdict).toBe('FAIL');
  });

  test.each([
    ['One fails.\n OVERALL: pass', undefined],
    ['Looks fine.', undefined],
    ['Overall: FAIL\ncritique:  Too short ', 'Too short'],
    ['Overall: pass or fail', 'Overall: pass or fail'],
    [' It fails. ', 'It fails.'],
  ])('reads the verdict %j', async (verdict, critique) => {
    expect(
      (await evaluate({ evaluation_method: 'llm' }, { reply: () => verdict })).result_data.critique,
    ).toBe(critique);
  });

  test('a failed request is a failed evaluation, but a blank reply is a failed step', async () => {
    const refused = await evaluate(
      { evaluation_method: 'llm' },
      { reply: () => Promise.reject(new ModelError(verbatim('403'), { transient: false })) },
    );
    const blank = await evaluate({ evaluation_method: 'llm' }, { reply: () => ' ' });
    expect([refused.result, blank.status]).toEqual(['EVALUATION FAILED (continuing): 403', 'failed']);
  });

  test('rewrites the latest text until it passes, showing the files but no system prompt', async () => {
    const run = await evaluate(
      { criteria: ['contains:final'], on_fail: 'retry_with_feedback', max_retries: 5 },
      {
        reply: ({ index }) => ['a draft', 'FINAL'][index]!,
        systemPrompt: 'SYSTEM',
        files: [{ name: 'a.txt', text: 'FILE' }],
      },
    );
    expect(run.result_data).toEqual({ critique: '', verdict: 'PASS', improved_response: 'FINAL' });
    expect(run.requests).toHaveLength(2);
    expect(run.requests[1]!.text).toMatch(/a draft.*FILE/s);
    expect(run.requests[1]!.text).not.toMatch(/Revenue|SYSTEM/);
  });
});

test('metrics score the result, and one that cannot be had is left out with a note', async () => {
  const metrics = [
    { type: 'exact_match', expected: ' Two words' },
    { type: 'case_insensitive_match', expected: 'two WORDS' },
    { type: 'contains', expected: '' },
    { type: 'regex_match', expected: '\\bwords$' },
    { type: 'regex_match', name: 'invalid', expected: '(' },
    { type: 'word_count' },
    { type: 'tool', tool_name: 'yes' },
    { type: 'tool', tool_name: 'text' },
    { type: 'mystery' },
  ];
  const only = { ...step('transform', { transform_type: 'format', input_key: "'Two words'" }), metrics };
  const { row, events } = await runTestChain([only], { tools: { yes: () => true, text: () => '1' } });
  expect(row(1).metrics).toEqual({
    exact_match: 1,
    case_insensitive_match: 1,
    contains: 0,
    regex_match: 1,
    invalid: 0,
    word_count: 2,
    yes: 1,
  });
  expect(JSON.stringify(events).match(/metric-left-out/g)).toHaveLength(2);
});
