// Keeps a library of today's format in test/fixtures/libraries, with what it holds. Run it once for each released format.
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openApp } from '../../src/main/app/app.ts';
import { listMigrations } from '../../src/main/library/migrate.ts';
import { packageFile } from '../../src/main/package-files.ts';
import { clientOf } from './app.ts';
import { reprise } from './cli.ts';
import { snapshotOf } from './library-snapshot.ts';
import { startScriptedModel } from './scripted-model.ts';
import { llm, tool } from './steps.ts';

const format = listMigrations(packageFile('resources', 'migrations')).length;
const target = packageFile('test', 'fixtures', 'libraries', `format-${format}`);
// Fails if it is there: the library of a released format is never made again.
mkdirSync(target);

const cwd = mkdtempSync(join(tmpdir(), 'reprise-seed-'));
const home = join(cwd, 'home');
const model = await startScriptedModel(
  ({ index }) => `<think>Weighing it.</think>Reply ${index}. ${'Выручка выросла. '.repeat(40)}`,
);

const care = {
  display_name: 'Report',
  task_description: 'Summarise the report',
  tags: ['finance', 'Отчёты'],
  context_files: ['отчёт.txt'],
};
const steps = [
  llm(1, [], { checkpoint: true, metrics: [{ type: 'word_count' }] }),
  llm(2, [1], { loop_back_to: 2, loop_config: { max_iterations: 1 } }),
  {
    number: 3,
    title: 'Choose',
    dependencies: [2],
    step_type: 'conditional',
    step_config: { branches: [], default_step: 4 },
  },
  {
    number: 4,
    title: 'Nested',
    dependencies: [3],
    step_type: 'agent_handoff',
    step_config: { output_memory_key: 'inner' },
    sub_chain: { steps: [llm(1)] },
  },
  llm(5, [3]),
];
const replan_policy = {
  checkers: [{ result_substrings: ['Reply 0.'], action_on_match: 'retry_current_step' }],
};
const amount = { type: 'object', properties: { amount: { type: 'number' } }, required: ['amount'] };
const ofType = (number: number, step_type: string, step_config: object) => ({
  number,
  title: step_type,
  step_type,
  step_config,
  dependencies: number > 1 ? [number - 1] : [],
});
const files = {
  'leases.json': {
    metadata: {
      care: {
        display_name: 'Leases',
        runtime_input_schema: { type: 'object', properties: { party: { type: 'string' } } },
      },
    },
    steps: [ofType(1, 'structured_output', { output_schema: amount })],
  },
  'newer.json': {
    name: 'Newer',
    steps: [
      ofType(1, 'agent', { goal: 'Add up', tools: ['calculator'] }),
      ofType(2, 'planner', {
        instruction: 'Plan',
        actions: { add: { tool_name: 'calculator', input_mapping: { expression: "'2 + 2'" } } },
      }),
      ofType(3, 'wait', { condition: { type: 'event', name: 'signed' } }),
      ofType(4, 'terminate', { output_source: '$event.signed' }),
    ],
  },
  'report.json': {
    format_version: 11,
    unknown_key: { kept: true },
    metadata: { care },
    replan_policy,
    steps,
  },
  'sums.json': { name: 'Sums', steps: [tool(1, 'calculator', [], { expression: '$outer_context' })] },
  'sums-2.json': {
    name: 'Sums',
    steps: [tool(1, 'calculator', [], { expression: '$outer_context' }), llm(2, [1])],
  },
  'old.json': { name: 'Old', steps: [llm(1)] },
  'result.json': {
    success: true,
    step_results: [{ step_number: 1, step_title: 'Imported', success: true, result: 'An old answer' }],
  },
};
for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), JSON.stringify(content));
writeFileSync(join(cwd, 'отчёт.txt'), 'Revenue rose by a tenth. '.repeat(50));
writeFileSync(join(cwd, 'tasks.csv'), 'task\n1 + 1\n2 * 3\n');
mkdirSync(join(cwd, 'leases'));
for (const rent of [100, 200]) writeFileSync(join(cwd, 'leases', `${rent}.txt`), `The rent is ${rent}.`);

async function command(exit: number, ...args: string[]) {
  const { code, stderr, json } = await reprise([...args, '--json'], { home, cwd, env: model.env });
  if (code !== exit) throw new Error(`reprise ${args.join(' ')} ended with ${code}: ${stderr}`);
  return json();
}

await command(
  0,
  'import',
  'report.json',
  'sums.json',
  'old.json',
  'result.json',
  'leases.json',
  'newer.json',
);
const report = await command(0, 'run', 'Report');
await command(0, 'runs', 'ask', report.reprise.id, 'By how much?');
await command(0, 'batch', 'run', 'Sums', '--csv', 'tasks.csv');
await command(0, 'versions', 'Sums', '--save', 'sums-2.json');
await command(0, 'edit', 'Sums', '--favourite', '--description', 'Does arithmetic');
await command(0, 'delete', 'Old');

model.script = () => '{"amount": 100}';
const table = await command(0, 'batch', 'Leases', '--folder', 'leases', '--set', 'party=Acme');
await command(0, 'examples', 'add', 'Leases', '--run', table.items[0].run_id);
await command(0, 'examples', 'add', 'Leases', '--file', 'leases/200.txt', '--expected', '{"amount": 200}');
await command(1, 'test', 'Leases');

const turns = [
  { calls: [{ name: 'calculator', arguments: { expression: '1 + 1' } }] },
  { calls: [{ name: 'finish', arguments: { result: 2 } }] },
  '{"actions": ["add"]}',
];
model.script = () => turns.shift()!;
await command(0, 'run', 'Newer', '--event', 'signed=true');

// What only the window can do.
const app = openApp({ home });
const window = await clientOf(app);
const correction = { value: 200 };
await window.batches.correct({
  id: table.id,
  position: 1,
  run: table.items[1].run_id,
  field: 'amount',
  correction,
});
await window.unsaved.keep({
  id: 'work',
  screen: 'editor',
  chainId: null,
  title: 'Half done',
  content: '{}',
  files: [{ name: 'a.txt', uploadSha256: await window.unsaved.upload(new File(['Text'], 'a.txt')) }],
});
await app.close();

await command(0, 'models', 'add', 'llamacpp', '--model', 'local');
model.script = ({ text }) => (text.includes('Aim 2') ? { status: 400 } : 'Kept from before the failure.');
await command(1, 'run', 'Report', '--fail-fast');
await model.close();

writeFileSync(join(target, 'contents.json'), `${JSON.stringify(await snapshotOf(home), null, 1)}\n`);
copyFileSync(join(home, 'library.db'), join(target, 'library.db'));
rmSync(cwd, { recursive: true });
