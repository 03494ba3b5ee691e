// Keeps a library of today's format in test/fixtures/libraries, with what it holds. Run it once for each released format.
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listMigrations } from '../../src/main/library/migrate.ts';
import { packageFile } from '../../src/main/package-files.ts';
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
const files = {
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

async function command(exit: number, ...args: string[]) {
  const { code, stderr } = await reprise(args, { home, cwd, env: model.env });
  if (code !== exit) throw new Error(`reprise ${args.join(' ')} ended with ${code}: ${stderr}`);
}

await command(0, 'import', 'report.json', 'sums.json', 'old.json', 'result.json');
await command(0, 'run', 'Report');
await command(0, 'batch', 'run', 'Sums', '--csv', 'tasks.csv');
await command(0, 'versions', 'Sums', '--save', 'sums-2.json');
await command(0, 'edit', 'Sums', '--favourite', '--description', 'Does arithmetic');
await command(0, 'delete', 'Old');
await command(0, 'models', 'add', 'llamacpp', '--model', 'local');
model.script = ({ text }) => (text.includes('Aim 2') ? { status: 400 } : 'Kept from before the failure.');
await command(1, 'run', 'Report', '--fail-fast');
await model.close();

writeFileSync(join(target, 'contents.json'), `${JSON.stringify(await snapshotOf(home), null, 1)}\n`);
copyFileSync(join(home, 'library.db'), join(target, 'library.db'));
rmSync(cwd, { recursive: true });
