import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { tempFolder } from '../support/app.ts';
import { reprise } from '../support/cli.ts';
import { proposalOf, write } from '../support/proposals.ts';
import { scriptedModel } from '../support/runs.ts';

async function setUp(reply = proposalOf(write(1, 'Find the risks'))) {
  const { env } = await scriptedModel(() => reply);
  const options = { home: tempFolder(), cwd: tempFolder({ 'lease.txt': 'The rent doubles.' }), env };
  const cli = (...args: string[]) => reprise(args, options);
  return {
    cli,
    out: join(options.cwd, 'chain.json'),
    saved: async () => (await cli('list', '--json')).json(),
  };
}

describe('reprise draft, with no terminal', () => {
  it('prints the chain and saves nothing', async () => {
    const { cli, saved } = await setUp();
    const drafted = await cli('draft', 'Check my lease');
    expect([drafted.code, drafted.json().steps[0].title]).toEqual([0, 'Find the risks']);
    expect(await saved()).toEqual([]);
  });

  it('writes --out, and saves a chain that is ready to run with --save', async () => {
    const { cli, out } = await setUp();
    const drafted = await cli(
      'draft',
      'Check my lease',
      '--file',
      'lease.txt',
      '--out',
      out,
      '--save',
      '--json',
    );
    const { id, chain, path } = drafted.json();
    expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(chain);
    const report = (await cli('preflight', id, '--json')).json();
    expect(report).toMatchObject({ ok: true, files: [{ name: 'lease.txt', state: 'same' }] });
  });

  it('says why it failed, and neither writes nor saves', async () => {
    const { cli, out, saved } = await setUp(proposalOf(write(1, 'Read', [7])));
    const { code, stdout, stderr } = await cli('draft', 'Check my lease', '--out', out, '--save');
    expect([code, stdout, existsSync(out), await saved()]).toEqual([1, '', false, []]);
    expect(stderr).toMatch(/3 attempts.*step 1/s);
  });
});
