// What a program can rely on, as a list of lines: commands, flags, exit codes, JSON keys and exports.
// It is learnt from the outside, so that the same code describes a release and today's program.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { proposalOf, write } from '../support/proposals.ts';
import { startScriptedModel } from '../support/scripted-model.ts';
import { llm, tool } from '../support/steps.ts';

export type Reprise = (
  args: string[],
  options: { home: string; env?: Record<string, string> },
) => Promise<{ code: number | string; stdout: string }>;

/** Walks `--help`. Of a value it keeps whether it is required and whether it repeats, not its name. */
async function usageOf(reprise: Reprise, home: string, command: string[] = []): Promise<string[]> {
  const { stdout } = await reprise([...command, '--help'], { home });
  const name = ['reprise', ...command].join(' ');
  const values = /^Usage: (.*)/.exec(stdout)![1]!.match(/<[^>]+>|\[(?!options|command)[^\]]+\]/g) ?? [];
  const flags = [...stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( <)?/gm)];
  const lines = [
    `command ${name}`,
    ...values.map((value, index) => `argument ${name} #${index + 1}${value.includes('...') ? '...' : ''}`),
    ...flags.map(([, flag, value]) => `flag ${name} ${flag}${value ? ' VALUE' : ''}`),
  ];
  if (!/^Usage: .*\[command\]/.test(stdout)) return lines;
  const entries = stdout.split(/^Examples:/m)[0]!.matchAll(/^ {2}([a-z][\w-]*)/gm);
  for (const [, inner] of entries)
    if (inner !== 'help') lines.push(...(await usageOf(reprise, home, [...command, inner!])));
  return lines;
}

/** Null says nothing of a key's type, so it pins the key alone. */
function keysOf(value: unknown, path = ''): string[] {
  if (value === null) return [path];
  if (Array.isArray(value))
    return [path, `${path}: array`, ...value.flatMap((item) => keysOf(item, `${path}[]`))];
  if (typeof value !== 'object') return [path, `${path}: ${typeof value}`];
  return [path, ...Object.entries(value).flatMap(([key, inner]) => keysOf(inner, `${path}.${key}`))];
}

function writeSamples(folder: string) {
  const care = {
    display_name: 'Report',
    task_description: 'Sum up',
    tags: ['finance'],
    context_files: ['a.txt'],
  };
  const server = { server_name: 'notes', transport: 'stdio', command: 'no-such-program' };
  const askServer = { number: 2, title: 'Ask', step_type: 'mcp', step_config: { server, tool_name: 'read' } };
  const samples = {
    'report.json': JSON.stringify({ metadata: { care }, steps: [llm(1), llm(2, [1])] }),
    'reach.json': JSON.stringify({ name: 'Reach', steps: [tool(1, 'lookup'), askServer] }),
    'invalid.json': JSON.stringify({ steps: [{ number: 1, step_type: 'tool' }] }),
    'a.txt': 'Revenue rose.',
    'b.txt': 'Costs fell.',
    'empty.txt': '',
    'tasks.csv': 'task,owner\nFirst,Sales\n',
    'tools.mjs': 'export const twice = ({ text }) => text + text;',
  };
  for (const [name, text] of Object.entries(samples)) writeFileSync(join(folder, name), text);
}

/** Uses each command that prints JSON, as a script would. */
async function outputsOf(reprise: Reprise, folder: string): Promise<string[]> {
  writeSamples(folder);
  const model = await startScriptedModel();
  const lines: string[] = [];
  const ids: Record<string, string> = {};

  /** `@name` is a file in the folder, and a word in capitals an id. */
  async function use(line: string) {
    const args = line
      .split(' ')
      .map((word) => ids[word] ?? word.replace(/^@(.*)/, (_, name) => join(folder, name)));
    const { code, stdout } = await reprise([...args, '--json'], {
      home: join(folder, 'home'),
      env: model.env,
    });
    const printed = JSON.parse(stdout);
    lines.push(`exit ${line} → ${code}`, ...keysOf(printed).map((key) => `json ${line} → ${key}`));
    if (printed?.error) lines.push(`error ${line} → ${printed.error.code}`);
    return printed;
  }
  async function useAll(...commands: string[]) {
    for (const line of commands) await use(line);
  }

  try {
    await useAll(
      'import @report.json @reach.json @invalid.json',
      'models set scripted --window 8000 --input-price 1 --output-price 2',
      'list --tag finance',
      'edit Report --description Short --favourite',
      'tag Report --add draft',
      'tags rename draft final',
      'tags',
      'tags delete final',
      'attach Report @b.txt',
      'relink Report b.txt --stored',
      'files Report',
      'detach Report b.txt',
      'duplicate Report --name Copy',
      'versions Report',
      'export Report',
      'export Report --out @out.json',
      'extract @a.txt',
      'extract @empty.txt',
      'preflight Report',
      'preflight Reach',
      'run Reach',
      'run @invalid.json',
      'run Nothing',
      'run',
    );
    ids.FIRST = (await use('run Report')).reprise.id;
    ids.SECOND = (await use('runs rerun FIRST --input Other')).reprise.id;
    ids.BATCH = (await use('batch Report --csv @tasks.csv')).id;
    model.script = () => ({ status: 400 });
    ids.FAILED = (await use('run Copy')).reprise.id;
    model.script = () => proposalOf(write(1, 'Answer'));
    await useAll(
      'runs resume FAILED',
      'draft Check a lease --save',
      'runs cancel FIRST',
      'runs answer FIRST',
      'runs event FIRST signed=true',
      'runs pin FIRST',
      'runs annotate FIRST Good',
      'runs unpin FIRST',
      'runs --chain Report',
      'runs sources FIRST',
      'runs ask FIRST Why',
      'runs show FIRST',
      'runs diff FIRST SECOND',
      'runs export FIRST --out @run.md',
      'runs file FIRST a.txt --out @copy.txt',
      'show Report',
      'batch list',
      'batch show BATCH',
      'batch export BATCH --out @answers.csv',
      'batch cancel BATCH',
      'batch delete BATCH',
      'examples add Report --input First --expected Yes',
      'examples Report',
      'test Report',
      'export Report --bundle @bundle.tar.gz --runs',
      'models add llamacpp --model local',
      'models edit llamacpp --name Mine',
      'models use Mine local',
      'models',
      'models list',
      'models test',
      'models map Report other scripted',
      'models remove Mine',
      'tools add @tools.mjs',
      'tools map Reach lookup twice',
      'tools list',
      'tools unmap Reach lookup',
      'tools remove @tools.mjs',
      'tools settings',
      'languages',
      'approvals Reach',
      'approvals give Reach --all',
      'approvals withdraw Reach --all',
      'delete Copy --run SECOND',
      'bin',
      'bin restore Copy',
      'bin empty',
      'storage',
      'backup @backup.db',
      'import @bundle.tar.gz',
    );
  } finally {
    await model.close();
  }
  return lines;
}

function exportsOf(packageFolder: string): string[] {
  const declarations = readFileSync(join(packageFolder, 'out/types/main/api.d.ts'), 'utf8');
  return [...declarations.matchAll(/^export (type )?\{(.*?)\}/gms)].flatMap(([, areTypes = '', names]) =>
    (names!.match(/\w[\w ]*\w/g) ?? []).map((name) => `export ${areTypes}${name.replace(/\w+ as /, '')}`),
  );
}

/** `scratch` is an empty folder. */
export async function surfaceOf(reprise: Reprise, packageFolder: string, scratch: string): Promise<string[]> {
  const usage = await usageOf(reprise, join(scratch, 'home'));
  return [...new Set([...exportsOf(packageFolder), ...usage, ...(await outputsOf(reprise, scratch))])];
}
