import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkChain } from '../../../src/main/engine/checks/index.ts';
import { parseChain } from '../../../src/main/engine/registry.ts';
import { packageFile } from '../../../src/main/package-files.ts';

async function keysNamed(document: any) {
  const model = { model: 'scripted', temperature: 0.7, max_tokens: null };
  const { findings } = await checkChain(parseChain(document), {
    inputs: { input: 'A task', files: [], language: 'en', systemPrompt: '', model },
    findTool: () => undefined,
    person: { answers: 0, reachable: true },
  });
  return findings
    .filter(({ code }) => ['key-unknown', 'key-idle', 'mcp-key-ignored'].includes(code))
    .map(({ severity, path, step, params }: any) =>
      [severity, path ?? step, params.key].filter(Boolean).join(' '),
    );
}

const step = (step_type: string, step_config: object, more = {}) => ({ step_type, step_config, ...more });

test('names the keys of a chain that nothing reads, at any depth', async () => {
  const document = {
    steps: [{ aim: 'Think' }],
    name: 'Read as its name',
    metadata: { anything: 1 },
    max_worker: 2,
    enable_progress: true,
    step_groups: [{ steps: [1], llm_config: { temprature: 0 } }],
    replan_policy: {
      checkers: [
        { retries: 2, retry: 2 },
        { type: 'registered', name: 'judge', model: 'm' },
      ],
    },
  };
  expect(await keysNamed(document)).toEqual([
    'warning max_worker',
    'note enable_progress',
    'warning step_groups.0.llm_config.temprature',
    'warning replan_policy.checkers.0.retry',
    'warning replan_policy.checkers.1.model',
  ]);
});

test('names those of steps, nested ones too, each once', async () => {
  const steps = [
    { aim: 'Think', step_config: { a: 1 }, metrics: [{ type: 'word_count', expected: 'x' }], frozen: true },
    step(
      'tool',
      { tool_name: 't', output_key: 'x', parameters: [{ name: 'a', kind: 'int' }] },
      { aim: 'Call', retry_max: 2 },
    ),
    step('wait', { condition: { type: 'after', seconds: 1, name: 'x' }, constructor: false }),
    step('parallel_sampling', {}, { base_step: { aim: 'Sample', aims: 'x', timeout: 5 } }),
    step('agent_handoff', {}, { sub_chain: { steps: [{ aim: 'Inner', cache: { tll: 5 } }], timeuot: 1 } }),
    step('mcp', { server: { server_name: 's', command: 'c', cwd: '/srv' }, tool_name: 't' }),
  ];
  expect(await keysNamed({ steps })).toEqual([
    'warning 1 step_config',
    'warning 1 metrics.0.expected',
    'note 1 frozen',
    'note 2 step_config.output_key',
    'warning 2 step_config.parameters.0.kind',
    'note 2 aim',
    'warning 2 retry_max',
    'warning 3 step_config.condition.name',
    'warning 3 step_config.constructor',
    'warning 4 base_step.aims',
    'note 4 base_step.timeout',
    'warning 5 timeuot',
    'warning 5 › 1 cache.tll',
    'warning 6 cwd',
  ]);
});

test('passes over padding, other spellings, free data, a group’s settings and a type that it does not know', async () => {
  const steps = [
    {
      type: 'tool',
      name: 'Call',
      config: { tool_name: 't', input_mapping: { any: 'x' }, output_key: 'result' },
    },
    step(
      'memory',
      { operation: 'write', memory_key: 'k', default_value: { any: 1 } },
      { aim: '', llm_config: null, frozen: false },
    ),
    step('codex', { instruction: 'Review', timeout_seconds: 5 }),
    step('teleport', { to: 'Mars' }),
  ];
  expect(await keysNamed({ steps, step_groups: [{ steps: [1], llm_config: { model: 'm' } }] })).toEqual([]);
});

const chainFiles = [packageFile('resources', 'starters'), packageFile('test', 'fixtures', 'chains')].flatMap(
  (folder) =>
    readdirSync(folder)
      .filter((name) => /^(?!hand-|expected).*\.json$/.test(name))
      .map((name) => [name, join(folder, name)] as const),
);

test.for(chainFiles)('says nothing of %s', async ([, path]) => {
  expect(await keysNamed(JSON.parse(readFileSync(path, 'utf8')))).toEqual([]);
});
