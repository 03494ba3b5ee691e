// What CARL 0.5 changed in the older types.
import { describe, expect, test } from 'vitest';
import { validateChain } from '../../../src/main/engine/registry.ts';
import { runTestChain } from '../../support/run-chain.ts';
import { stepFindings } from '../../support/step-findings.ts';

const step = (step_type: string, step_config: object, more = {}) => ({ step_type, step_config, ...more });

describe('structured_output', () => {
  const structured = (config: object) =>
    step('structured_output', { output_schema: { type: 'object' }, ...config });

  test('shows the model the mapped object, and nothing else', async () => {
    const input_mapping = {
      party: '$outer_context.party',
      text: '$memory.input.a.txt',
      none: '$memory.gone',
    };
    const { requests } = await runTestChain(
      [{ aim: 'Begin' }, { ...structured({ input_mapping }), dependencies: [1] }],
      {
        input: '{"party": ["Ян"], "secret": "left out"}',
        files: [
          { name: 'a.txt', text: 'The lease' },
          { name: 'b.txt', text: 'left out' },
        ],
        reply: ({ index }) => (index ? '{}' : 'left out'),
      },
    );
    expect(requests[1]!.text).toContain('{"party": ["Ян"], "text": "The lease", "none": null}');
    expect(requests[1]!.text).not.toContain('left out');
  });

  test('takes a mapping or a source, not both', () => {
    const steps = [structured({ input_mapping: { a: '$memory.a' }, input_source: '$outer_context' })];
    expect(validateChain({ steps } as any).faults).toMatchObject([{ key: 'step_config.input_source' }]);
  });

  test.for([
    [0, 'failed', 1],
    [1, 'failed', 2],
    [5, 'succeeded', 3],
  ] as const)('with %i repairs has %s after %i requests', async ([repair_retries, ...expected]) => {
    const { status, requests } = await runTestChain([structured({ repair_retries })], {
      reply: ({ index }) => (index < 2 ? 'No.' : '{}'),
    });
    expect([status, requests.length]).toEqual(expected);
  });
});

describe('a condition', () => {
  const chainWith = (condition: string, format_version = 13) => ({
    format_version,
    steps: [
      step('conditional', {
        condition_context_key: '$memory.value',
        branches: [{ condition, next_step: 1 }],
      }),
    ],
  });
  const memory = {
    default: { value: 5, limit: 5, порог: 9, nothing: null, code: '0 or True', digit: '^\\d$' },
  };
  const dataOf = async (...given: Parameters<typeof chainWith>) =>
    (await runTestChain(chainWith(...given), { memory })).row(1).result_data;

  test.for([
    ['equals:$memory.limit', true],
    ['matches:$memory.digit', true],
    ['startswith:$memory.nothing', true],
    ['equals:$memory.limit ', false],
    ['$memory.limit <= value < $memory.порог', true],
    ['$memory.nothing is None', true],
    ['value == $memory.code', false],
    [`'$memory.limit' == "$memory" + '.limit'`, true],
  ] as const)('%s is %s', async ([condition, holds]) => {
    expect(await dataOf(condition)).toEqual({
      next_step: holds ? 1 : null,
      matched_condition: holds ? condition : '(default)',
    });
  });

  test.for(['not $memory.gone', 'contains:$steps.9.result', '$history[3]', 'value / 0'])(
    '%s is false, and says why',
    async (condition) => {
      expect(await dataOf(condition)).toMatchObject({
        next_step: null,
        condition_errors: [expect.stringContaining(condition)],
      });
    },
  );

  test('holds no reference before format 13, and preflight says so', async () => {
    expect(await dataOf('equals:$memory.limit', 12)).toEqual({
      next_step: null,
      matched_condition: '(default)',
    });
    expect(await stepFindings(chainWith('equals:$memory.limit', 12))).toEqual(['condition-reference-unread']);
    expect(await stepFindings(chainWith('value > $memory.limit'))).toEqual([]);
  });
});

describe.for([12, 13])('in format %i', (format_version) => {
  const isStrict = format_version === 13;
  const tools = {
    json: () => ' {"a": [1]} ',
    echo: ({ value }: any) => value,
    fail: Object.assign(() => Promise.reject(new Error('down')), { tags: ['safe'] }),
  };
  const run = (...steps: object[]) => runTestChain({ format_version, steps }, { tools });
  const withFallback = { tool_name: 'fail', error_recovery: { on_exception: 'json' } };

  test('a tool’s JSON text and its name are data, or are not', async () => {
    const { row } = await run(
      step('tool', withFallback),
      step(
        'tool',
        { tool_name: 'echo', input_mapping: { value: '$steps.1.tool_name' } },
        { dependencies: [1] },
      ),
    );
    expect(row(1)).toMatchObject({ result: tools.json(), result_data: isStrict ? { a: [1] } : tools.json() });
    expect(row(2).result_data).toBe(isStrict ? 'json' : null);
  });

  test('so is an MCP server’s text', async () => {
    const content = [{ type: 'text', text: '[1]' }];
    const steps = [step('mcp', { server: { server_name: 's', command: 'c' }, tool_name: 't' })];
    const { row } = await runTestChain(
      { format_version, steps },
      { ports: { mcp: { request: async () => ({ content }) } } },
    );
    expect(row(1).result_data).toEqual(isStrict ? [1] : content);
  });

  test('a null for a required argument, and a fallback without the tag, fail the step or do not', async () => {
    const withNull = (required: boolean) =>
      step('tool', {
        tool_name: 'echo',
        input_mapping: { value: '$memory.gone' },
        parameters: [{ name: 'value', required }],
      });
    const { rows } = await run(
      withNull(true),
      withNull(false),
      step('tool', { ...withFallback, allowed_tool_tags: ['safe'] }),
    );
    expect(rows.map(({ success }) => success)).toEqual([!isStrict, true, !isStrict]);
  });
});

test('a discovery from a repository is valid, blocked, and fails', async () => {
  const steps = [
    step('tool_discovery', { source: { git_url: 'https://example.com/r.git', module_file: 't.py' } }),
  ];
  expect(await stepFindings(steps)).toEqual(['discovery-from-git']);
  expect((await runTestChain(steps)).status).toBe('failed');
});
