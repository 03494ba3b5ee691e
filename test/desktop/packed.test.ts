// The files that electron-builder packs, alone in an empty folder. Electron's own binary is an empty file here, and
// the files are left out of their archive, since only Electron can read that.
import { execFile } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/main/package-files.ts';
import { tempFolder } from '../support/app.ts';
import { reprise } from '../support/cli.ts';
import { hasPython } from '../support/outside.ts';
import { pdfOf, scanOf } from '../support/pdf.ts';
import { startScriptedModel } from '../support/scripted-model.ts';
import { llm, tool } from '../support/steps.ts';
import { launchDesktop } from './launch.ts';

const node = (args: string[], cwd: string) => promisify(execFile)(process.execPath, args, { cwd });

async function pack(): Promise<string> {
  const output = tempFolder();
  const electronDist = tempFolder({ electron: '', 'resources/.keep': '' });
  const config = { electronDist, directories: { output }, asar: false, electronFuses: null };
  const script = `await (await import('electron-builder')).build(${JSON.stringify({ linux: ['dir'], config })})`;
  await node(['--input-type=module', '--eval', script], packageFile());
  return globSync(join(output, '*/resources/app'))[0]!;
}

/** Every package that the build loads, at once or later. */
function packagesLoadedBy(folder: string): string[] {
  const code = globSync(join(folder, 'out/main/**/*.js')).map((file) => readFileSync(file, 'utf8'));
  const names = code.join('\n').matchAll(/(?:^import .*from |\bimport\()"([@\w][^":]*)"/gm);
  return [...new Set(Array.from(names, ([, name]) => name!))].filter((name) => name !== 'electron');
}

const steps = [
  llm(1),
  tool(2, 'double', [1]),
  ...(hasPython ? [tool(3, 'triple', [2])] : []),
  {
    number: 4,
    title: 'Sandbox',
    step_type: 'code',
    step_config: {
      source: '$memory.input.sum.py',
      runtime_profile: 'python-safe-v1',
      input_schema: { type: 'object' },
      output_schema: { type: 'integer' },
    },
  },
  {
    number: 5,
    title: 'Pattern',
    step_type: 'transform',
    dependencies: [1, 2, 4],
    step_config: { transform_type: 'extract', input_key: '$steps.1.result', expression: '\\d{5}' },
  },
];

test.skipIf(process.platform !== 'linux')(
  'the packed files open the app, and run a chain that needs every worker, native module and resource',
  { timeout: 400_000 },
  async () => {
    const folder = await pack();
    const packages = packagesLoadedBy(folder);
    expect(packages).toContain('@napi-rs/keyring');
    const loadAll = `for (const name of ${JSON.stringify(packages)}) await import(name, name.endsWith('.json') ? { with: { type: 'json' } } : undefined)`;
    await node(['--input-type=module', '--eval', loadAll], folder);

    const model = await startScriptedModel(() => 'The deposit is 48215.');
    onTestFinished(() => model.close());
    const cwd = tempFolder({
      'chain.json': JSON.stringify({ format_version: 9, steps }),
      'scan.pdf': pdfOf([
        {
          picture: scanOf(['The tenant pays a deposit of 48215 euros', 'before the first day of the lease.']),
        },
      ]),
      'sum.py': 'def run(inputs):\n    return 3 + 4\n',
      'tools.mjs': 'export const double = () => 2 * 7;',
      'tools.py': 'from mmar_carl import carl_tool\n@carl_tool\ndef triple():\n    return 3 * 7\n',
    });
    const documents = ['cjk.pdf', 'contract.docx', 'sales.xlsx'].map((name) =>
      packageFile('test/fixtures/documents', name),
    );
    const files = [...documents, 'scan.pdf', 'sum.py'].flatMap((path) => ['--file', path]);
    const tools = ['tools.mjs', ...(hasPython ? ['tools.py'] : [])].flatMap((path) => ['--tools', path]);
    const home = tempFolder();
    async function command(...args: string[]) {
      const ended = await reprise([...args, '--json'], {
        home,
        cwd,
        env: model.env,
        bin: join(folder, 'out/main/cli.js'),
      });
      expect(ended.code, ended.stderr + ended.stdout).toBe(0);
      return ended.json();
    }

    await command('import', 'chain.json');
    await command('attach', 'chain', 'scan.pdf');
    const { reprise: run, result } = await command(
      'run',
      'chain',
      '--input',
      'Find the deposit',
      '--trust',
      ...files,
      ...tools,
    );
    expect(model.requests[0]!.text).toContain('deposit of 48215 euros');
    const results = result.step_results.map((row: any) => row.result);
    expect(results).toEqual(expect.arrayContaining(['14', '7', '["48215"]', ...(hasPython ? ['21'] : [])]));
    expect(await command('runs', 'sources', run.id)).toMatchObject([
      { sources: [{ file: 'scan.pdf', page: 1 }] },
    ]);
    for (const format of ['docx', 'xlsx'])
      await command('runs', 'export', run.id, '--format', format, '--out', `answer.${format}`);
    await command('backup', 'copy.db');

    const { html, client } = await launchDesktop({ folder, env: { REPRISE_HOME: home } }).openPage();
    expect(html).toContain('<div id="root">');
    expect(await client.runs.answer({ id: run.id })).toBe('["48215"]');
  },
);
