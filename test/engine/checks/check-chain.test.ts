import { describe, expect, test } from 'vitest';
import { checkChain, type ChainFacts } from '../../../src/main/engine/checks/index.ts';
import { parseChain } from '../../../src/main/engine/registry.ts';
import type { RunInputs } from '../../../src/main/engine/run-inputs.ts';

const tools: Record<string, object> = {
  echo: {},
  add: { parameters: { properties: { a: {}, b: {} }, required: ['a'] } },
  calculator: { tags: ['math', 'compute'] },
};

type Options = Partial<RunInputs> &
  Partial<Pick<ChainFacts, 'unreadFiles' | 'toolsIncomplete' | 'absent'>> & { answers?: number };

function check(
  document: any,
  { unreadFiles, toolsIncomplete, absent, answers = 0, ...inputs }: Options = {},
) {
  const model = { model: 'scripted', temperature: 0.7, max_tokens: null };
  return checkChain(parseChain(Array.isArray(document) ? { steps: document } : document), {
    inputs: { input: 'A task', files: [], language: 'en', systemPrompt: '', model, ...inputs },
    findTool: (name) => tools[name] && { name, tags: [], description: '', parameters: {}, ...tools[name] },
    person: { answers, reachable: false },
    unreadFiles,
    toolsIncomplete,
    absent,
  });
}

/** Each finding as `code@step`. */
async function said(document: any, options?: Options) {
  return (await check(document, options)).findings.map(
    ({ code, path, step }) => `${code}@${path ?? step ?? ''}`,
  );
}

const step = (step_type: string, number: number, dependencies: number[], step_config: object, more = {}) => ({
  number,
  title: 'T',
  step_type,
  dependencies,
  step_config,
  ...more,
});
const llm = (number: number, dependencies: number[] = [], more = {}) =>
  step('llm', number, dependencies, {}, { aim: 'Think', ...more });
const read = (number: number, dependencies: number[], input_key: string, more = {}) =>
  step('transform', number, dependencies, { transform_type: 'format', input_key }, more);
const write = (number: number, dependencies: number[], memory_key = 'k', operation = 'write') =>
  step('memory', number, dependencies, { operation, memory_key, default_value: 1 });
const call = (number: number, dependencies: number[], tool_name: string, config = {}) =>
  step('tool', number, dependencies, { tool_name, ...config });
const branch = (
  number: number,
  dependencies: number[],
  next_step: number,
  default_step: number | null,
  config = {},
) =>
  step('conditional', number, dependencies, {
    condition_context_key: '$outer_context',
    branches: [{ condition: 'contains:x', next_step }],
    default_step,
    ...config,
  });

describe('a sound chain gets no finding', () => {
  test.each<[string, object[]]>([
    ['a line', [llm(1), write(2, [1]), read(3, [2], '$memory.k'), read(4, [3], '$history[0]')]],
    ['a fan that joins', [llm(1), llm(2), read(3, [1, 2], '$history[-1]')]],
    [
      'branches that write one key and join',
      [branch(1, [], 2, 3), write(2, [1]), write(3, [1]), read(4, [2, 3], '$memory.k')],
    ],
    [
      'branches that each end the chain',
      [
        branch(1, [], 2, 3),
        llm(2, [1]),
        llm(3, [1]),
        read(4, [2], '$history[-1]'),
        read(5, [3], '$history[-1]'),
      ],
    ],
    ['a step that a default jumps over', [branch(1, [], 2, 3), llm(2, [1]), llm(3, [2])]],
    [
      'a choice in each branch',
      [
        branch(1, [], 2, 3),
        branch(2, [1], 4, 5),
        branch(3, [1], 6, 7),
        llm(4, [2]),
        llm(5, [2]),
        llm(6, [3]),
        llm(7, [3]),
      ],
    ],
    ['siblings that append', [write(1, [], 'k', 'append'), write(2, [], 'k', 'append')]],
    ['a read with a default', [write(1, [], 'k', 'read')]],
    [
      'a loop that reads its last pass',
      [
        read(1, [], '$steps.2.result'),
        { ...call(2, [1], 'echo'), loop_back_to: 1, loop_config: { condition_key: '$steps.2.result_data' } },
      ],
    ],
  ])('%s', async (_name, steps) => expect(await said(steps)).toEqual([]));
});

test.each([
  ['$inputs.city', 'reference-to-inputs'],
  ['$city', 'reference-unknown'],
  ['$metadata.nothing', 'reference-unknown'],
  ['$ltm.key', 'reference-long-term'],
  ['summary', 'reference-bare-word'],
  ['$history[0].result', 'history-suffix-ignored'],
  ['$history[2]', 'history-out-of-range'],
  ['$history[-1]', 'history-not-dependency'],
  ['step_9', 'reference-step-missing'],
  ['$steps.4.result', 'reference-step-later'],
  ['$steps.1.result_data', 'reference-into-text'],
  ['$steps.1.output', 'reference-step-field'],
  ['$memory.other', 'memory-unwritten'],
  ['$memory.late', 'memory-written-later'],
  ['$memory.k.total', 'memory-path'],
  ['$memory.input.report.pdf', 'file-not-attached'],
  ['$outer_context.city', 'input-not-json'],
  ['$event.ready', 'event-never-read'],
])('%s: %s', async (source, code) => {
  expect(await said([llm(1), write(2, []), read(3, [1], source), write(4, [3], 'late')])).toEqual([
    `${code}@3`,
  ]);
});

const evaluation = (config: object) => [
  llm(1),
  step('evaluation', 2, [1], { evaluates_step: 1, criteria: ['min_words:3'], ...config }),
];
const condition = (text: string, config = {}) => [
  llm(1),
  branch(2, [1], 3, 3, { branches: [{ condition: text, next_step: 3 }], ...config }),
  llm(3, [2]),
];
const replan = (policy: object, steps: object[] = [llm(1)]) => ({
  steps,
  replan_policy: { checkers: [{}], ...policy },
});

test.each<[string, unknown, Options?]>([
  ['history-empty@1', [read(1, [], '$history[-1]')]],
  ['input-lacks-path@1', [read(1, [], '$outer_context.a.b')], { input: '{"a": {}}' }],
  ['task-empty@', [llm(1)], { input: ' ' }],
  ['format-newer@', { format_version: 16, steps: [llm(1)] }],
  ['memory-schema-unenforced@', { memory_schema: { a: {} }, steps: [llm(1)] }],
  ['loose-spelling@1', [{ type: 'llm', aim: 'Think' }]],
  ['step-type-unsupported@1', [step('teleport', 1, [], {})]],
  ['tool-unknown@1', [call(1, [], 'absent')]],
  ['tool-unconfirmed@1', [call(1, [], 'absent')], { toolsIncomplete: true }],
  [
    'tool-unconfirmed@2',
    [step('tool_discovery', 1, [], { source: { module: 'm' } }), call(2, [1], 'absent')],
  ],
  ['tool-is-chain@1', { chain_tools: [{ name: 'inner' }], steps: [call(1, [], 'inner')] }],
  ['fallback-tool-unknown@1', [call(1, [], 'echo', { error_recovery: { on_timeout: 'absent' } })]],
  ['tool-tags-refused@1', [call(1, [], 'echo', { allowed_tool_tags: ['math'] })]],
  [
    'fallback-tags-unchecked@1',
    [call(1, [], 'calculator', { allowed_tool_tags: ['math'], error_recovery: { on_timeout: 'echo' } })],
  ],
  ['tool-argument-unknown@1 tool-argument-missing@1', [call(1, [], 'add', { input_mapping: { c: '1' } })]],
  ['parameter-default-unused@1', [call(1, [], 'echo', { parameters: [{ name: 'a', default: 1 }] })]],
  ['calculator-invalid@1', [call(1, [], 'calculator', { input_mapping: { expression: "'sin(1)'" } })]],
  ['calculator-exclusive-or@1', [call(1, [], 'calculator', { input_mapping: { expression: '2 ^ 3' } })]],
  [
    'format-invalid@1',
    [step('transform', 1, [], { transform_type: 'map', input_key: "''", map_template: '{input}' })],
  ],
  ['pattern-invalid@2', condition('matches:(')],
  ['python-left-out@2', condition('value.zfill(2)')],
  ['condition-syntax@2', condition('value >')],
  ['condition-unknown-name@2', condition('value == true')],
  ['condition-assigns@2', condition("value = 'yes'")],
  [
    'history-entry-compared@2',
    condition('int(value.strip()) > 1', { condition_context_key: '$history[-1]' }),
  ],
  ['history-entry-compared@2', evaluation({ criteria: ['endswith:.'] })],
  ['evaluation-other-source@2', evaluation({ evaluates_step: 5 })],
  [
    'evaluation-rule-is-prose@2 evaluation-word-count@2',
    evaluation({ criteria: ['Has a summary', 'min_words:many'] }),
  ],
  ['rewrite-unused@2', evaluation({ on_fail: 'retry_with_feedback' })],
  ['', [...evaluation({ on_fail: 'retry_with_feedback' }), read(3, [2], 'step_2')]],
  [
    'evaluation-other-model@2',
    { default_llm_config: { model: 'big' }, steps: evaluation({ evaluation_method: 'llm' }) },
  ],
  ['branch-target-missing@1 branch-no-default@1', [branch(1, [], 9, null)]],
  ['branch-target-independent@2', [llm(1), branch(2, [1], 1, 3), llm(3, [2])]],
  ['branch-skips-unrelated@1', [branch(1, [], 2, 2), llm(2, [1]), llm(3), write(4, [3])]],
  ['branch-skips-needed@1', [branch(1, [], 2, 2), llm(2, [1, 4]), llm(3), llm(4, [3])]],
  ['choices-share-wave@2', [branch(1, [], 3, 3), branch(2, [], 3, 3), llm(3, [1, 2])]],
  ['siblings-write-key@2', [write(1, []), write(2, [], 'k', 'append')]],
  ['several-last-steps@2', [llm(1), llm(2)]],
  ['loop-empty@1', [llm(1, [], { loop_back_to: 2 })]],
  ['loop-condition-text@1', [llm(1, [], { loop_back_to: 1, loop_config: { condition_key: 'step_1' } })]],
  ['loops-share-wave@2', [llm(1, [], { loop_back_to: 1 }), llm(2, [], { loop_back_to: 2 }), llm(3, [1, 2])]],
  ['loop-skips-exit@1', [branch(1, [], 3, 2), llm(2, [1], { loop_back_to: 1 }), llm(3, [1])]],
  ['cache-without-key@1 cache-skips-write@1', [{ ...write(1, []), cache: {}, loop_back_to: 1 }]],
  ['event-never-emitted@1', [llm(1, [], { triggered_by: ['go'] })]],
  ['event-not-given@2', [call(1, [], 'echo'), llm(2, [1], { triggered_by: ['go'] })]],
  ['', [llm(1, [], { triggered_by: ['go'] })], { events: { go: null } }],
  ['', [read(1, [], '$memory.input.a.pdf')], { unreadFiles: ['a.pdf'] }],
  [
    'metric-unusable@1 metric-unusable@1',
    [
      llm(1, [], {
        metrics: [{ type: 'contains' }, { type: 'tool', tool_name: 'absent' }, { type: 'word_count' }],
      }),
    ],
  ],
  ['eager-runs-in-waves@1', [llm(1, [], { loop_back_to: 1 })], { eager: true }],
  [
    'eager-unseen@3 eager-unseen@4',
    [
      llm(1),
      write(2, []),
      read(3, [1], '$memory.k'),
      read(4, [2], '$steps.1.result'),
      read(5, [3, 4], '$memory.k'),
    ],
    { eager: true },
  ],
  ['replan-checker-unknown@', replan({ checkers: [{ type: 'registered', name: 'absent' }] })],
  ['replan-mandatory-unknown@', replan({ aggregation: { mandatory_checkers: ['absent'] } })],
  ['replan-errors-hidden@', replan({ checkers: [{ error_substrings: ['503'] }] })],
  [
    'replan-target-missing@',
    replan({ default_checkpoint_target: { target_type: 'named_checkpoint', checkpoint_name: 'step_1' } }),
  ],
  ['replan-cached@1', replan({ checkers: [{ result_substrings: ['unsure'] }] }, [llm(1, [], { cache: {} })])],
  [
    'replan-feedback-lost@1 replan-repeats-effects@1',
    replan({ checkers: [{ feedback_on_failure: ['Try less'] }] }, [call(1, [], 'echo')]),
  ],
])('case %# gives "%s"', async (expected, document, options) => {
  expect((await said(document, options)).join(' ')).toBe(expected);
});

describe('nested chains', () => {
  const handoff = (number: number, dependencies: number[], steps: object[], config = {}) =>
    step('agent_handoff', number, dependencies, config, { sub_chain: { steps } });

  test('a finding names the way down to its step', async () => {
    const agents = { legal: { steps: [handoff(4, [], [call(2, [], 'echo')], { inherit_tools: false })] } };
    const { findings } = await check([step('supervisor', 3, [], { routing_prompt: '{task}' }, { agents })]);
    expect(findings).toMatchObject([{ code: 'tool-withheld', step: 3, path: '3 › legal › 4 › 2' }]);
  });

  test('memory goes down, and comes back only if it is shared', async () => {
    const inner = [read(1, [], '$memory.k'), read(2, [1], '$memory.input.given'), write(3, [2], 'inner')];
    const chain = (share_memory: boolean) => [
      write(1, []),
      handoff(2, [1], inner, { input_mapping: { given: "'x'" }, share_memory }),
      call(3, [2], 'echo', { input_mapping: { a: '$memory.inner', b: '$steps.2.result' } }),
    ];
    expect([await said(chain(true)), await said(chain(false))]).toEqual([[], ['memory-unwritten@3']]);
  });

  test('answers are used up in the order of the questions', async () => {
    const ask = (number: number, dependencies: number[]) => step('human_input', number, dependencies, {});
    expect(await said([ask(1, []), handoff(2, [1], [ask(1, []), ask(2, [1])])], { answers: 2 })).toEqual([
      'nobody-to-ask@2 › 2',
    ]);
  });

  test("CARL's lists cover them", async () => {
    const steps = [
      call(1, [], 'echo', { error_recovery: { on_timeout: 'spare' } }),
      handoff(
        2,
        [],
        [
          call(1, [], 'search'),
          call(3, [], 'inner'),
          step('code', 2, [], {
            runtime_profile: 'small',
            source: '$outer_context',
            input_schema: { type: 'object' },
            output_schema: { type: 'null' },
          }),
        ],
      ),
      step('mcp', 3, [], { server: { server_name: 'files', command: 'x' }, tool_name: 't' }),
      step('agent_skill', 4, [], { skill: 'pdf', task: 'Read' }),
      step('claude_code', 5, [], { task: 'Read' }),
      step('codex', 6, [], { task: 'Read' }),
    ];
    const { requirements } = await check(
      { steps, chain_tools: [{ name: 'c', allowed_tools: ['add'] }] },
      { absent: { servers: [], skills: ['name://pdf'], codeProfiles: ['small'], programs: ['codex'] } },
    );
    expect(requirements).toEqual({
      required_tools: ['echo', 'search', 'inner', 'add'],
      missing_tools: ['search', 'inner'],
      required_decision_credentials: [],
      missing_decision_credentials: [],
      required_mcp_servers: ['files'],
      missing_mcp_servers: [],
      required_skills: ['name://pdf'],
      missing_skills: ['name://pdf'],
      required_code_profiles: ['small'],
      missing_code_profiles: ['small'],
      required_claude_code_clis: ['claude'],
      missing_claude_code_clis: [],
      required_codex_runtimes: ['openai-codex'],
      missing_codex_runtimes: ['openai-codex'],
      all_present: false,
    });
  });
});

test.each<[string, (number: number) => object, Options?]>([
  ['reads of the first step', (number) => read(number, [number - 1], '$steps.1.result'), { eager: true }],
  ['early exits to the last step', (number) => branch(number, [number - 1], number + 1, 20_000)],
])(
  'a line of 20,000 %s is checked without a search for each',
  async (_name, make, options) => {
    const middle = Array.from({ length: 19_998 }, (_, index) => make(index + 2));
    expect(await said([llm(1), ...middle, llm(20_000, [19_999])], options)).toEqual([]);
  },
  30_000,
);

describe('what a schema tells', () => {
  const output_schema = {
    type: 'object',
    properties: {
      signed: { type: 'boolean' },
      risk: { anyOf: [{ $ref: '#/$defs/Risk' }, { type: 'null' }] },
      party: { type: 'string' },
      fees: { type: 'array', items: { type: 'object', properties: { paid: { type: 'boolean' } } } },
      extra: { type: 'object' },
    },
    $defs: { Risk: { enum: ['low', 'high'] } },
  };
  const extract = step('structured_output', 1, [], { output_schema, input_source: '$outer_context' });

  test.each([
    ['signed', 'equals:yes', true],
    ['signed', 'contains:true', true],
    ['signed', 'matches:^(yes|true)$', true],
    ['signed', "value == 'True'", true],
    ['signed', 'equals:True', false],
    ['signed', 'not value', false],
    ['signed', 'matches:(?i)true', false],
    ['fees.0.paid', 'equals:no', true],
    ['risk', 'equals:High', true],
    ['risk', "value in ['medium', 'severe']", true],
    ['risk', 'startswith:hi', false],
    ['risk', 'empty', false],
    ['party', 'equals:yes', false],
  ])('of %s, %s can never hold: %s', async (field, condition, never) => {
    const branch = step('conditional', 2, [1], {
      condition_context_key: `$steps.1.result_data.${field}`,
      branches: [{ condition, next_step: 3 }],
    });
    expect((await said([extract, branch, llm(3, [2])])).includes('branch-never-holds@2')).toBe(never);
  });

  test.each([
    ['$steps.1.result_data.Party', true],
    ['$metadata.step_1.total', true],
    ['$steps.1.result_data.party.name', true],
    ['$steps.1.result_data.fees.paid', true],
    ['$steps.1.result_data.fees.0.due', true],
    ['$steps.1.result_data.fees.0.paid', false],
    ['$steps.1.result_data.extra.anything', false],
  ])('%s reads a field that it lacks: %s', async (source, lacks) => {
    expect(await said([extract, read(2, [1], source)])).toEqual(lacks ? ['reference-field-unknown@2'] : []);
  });
});

test.each([
  [{ transform_type: 'format', expression: 'Dear {input}' }, true],
  [{ transform_type: 'map', output_format: '- {item}' }, true],
  [{ transform_type: 'aggregate', expression: ', ' }, true],
  [{ transform_type: 'extract', expression: 'a', output_format: '{input}' }, false],
])('the transform %j ignores a key: %s', async (config, ignores) => {
  const transform = step('transform', 1, [], { input_key: '$outer_context', ...config });
  expect(await said([transform])).toEqual(ignores ? ['transform-key-ignored@1'] : []);
});

test.each([
  ['tool', { tool_name: 'echo', input_mapping: { url: '$history[-1]' } }, true],
  ['tool', { tool_name: 'echo', input_mapping: { filePath: '$history' } }, true],
  ['tool', { tool_name: 'calculator', input_mapping: { expression: '$history[-1]' } }, true],
  [
    'mcp',
    {
      server: { server_name: 's', command: 'c' },
      tool_name: 't',
      argument_mapping: { page_id: '$history[0]' },
    },
    true,
  ],
  ['tool', { tool_name: 'echo', input_mapping: { text: '$history[-1]', url: '$steps.1.result' } }, false],
])('the %s step %j is spoilt by an entry’s heading: %s', async (type, config, spoilt) => {
  expect((await said([llm(1), step(type, 2, [1], config)])).includes('history-entry-compared@2')).toBe(
    spoilt,
  );
});
