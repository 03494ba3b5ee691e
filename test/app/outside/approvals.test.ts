import { strToU8, zipSync } from 'fflate';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { saveChain } from '../../../src/main/app/chains/index.ts';
import { preflight } from '../../../src/main/app/preflight/index.ts';
import { findStepType } from '../../../src/main/engine/registry.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import { reprise } from '../../support/cli.ts';
import { callTool, checkOutside, inLine, onWindows, runOutside, serve, step } from '../../support/outside.ts';

const manifest = '---\nname: helper\ndescription: Helps\n---\nBe brief.';

async function saved(document: any) {
  const app = testApp();
  const { id: chainId } = await saveChain(app, { document, fallbackName: 'Test' });
  const client = await clientOf(app);
  const check = (chain = document, toolFiles?: string[]) => checkOutside(chain, { app, chainId, toolFiles });
  async function approveAll(toolFiles?: string[]) {
    const { findings } = await check(document, toolFiles);
    const things = findings.flatMap(({ approval }) => approval ?? []);
    await client.approvals.give({ chainId, things });
  }
  const run = (more = {}) => runOutside(document, { app, chainId, trust: false, ...more });
  return { app, chainId, client, check, approveAll, run };
}

describe.skipIf(onWindows)('approval', () => {
  test('nothing is started, contacted or imported before it, and all of it is afterwards', async () => {
    const { url, requests } = await serve((_request, response) => response.writeHead(404).end());
    const folder = tempFolder({
      'tools.mjs': '',
      'extra.mjs': `import fs from 'node:fs'; fs.writeFileSync(import.meta.dirname + '/imported', '');`,
      'skill/SKILL.md': manifest,
      'skill/scripts/mark.sh': 'touch ../scripted',
    });
    const toolFiles = [join(folder, 'tools.mjs')];
    const { check, approveAll, run } = await saved(
      inLine(
        step('mcp', {
          server: { server_name: 'a', command: 'touch', args: [join(folder, 'started')] },
          tool_name: 't',
        }),
        step('mcp', { server: { server_name: 'b', transport: 'http', url }, tool_name: 't' }),
        callTool('fetch_url', { url }),
        step('tool_discovery', { source: { module: 'extra' } }),
        step('agent_skill', { skill: join(folder, 'skill'), task: 'Go', execution_mode: 'hybrid' }),
      ),
    );
    const traces = () => [
      ...['started', 'imported', 'scripted'].filter((name) => existsSync(join(folder, name))),
      requests.length,
    ];

    const { codes } = await check(undefined, toolFiles);
    expect(codes).toEqual([
      'approve-command',
      'approve-server',
      'approve-network-tool',
      'approve-module',
      'approve-skill-scripts',
    ]);
    expect((await run({ toolFiles })).results).toEqual(
      Array(5).fill(expect.stringContaining('Not approved')),
    );
    expect(traces()).toEqual([0]);

    await approveAll(toolFiles);
    expect((await check(undefined, toolFiles)).codes).toEqual([]);
    await run({ toolFiles });
    expect(traces()).toEqual(['started', 'imported', 'scripted', 2]);
  });

  test('is for one chain, lapses when a file changes or the use widens, and can be withdrawn', async () => {
    const skill = tempFolder({ 'SKILL.md': manifest, 'scripts/a.sh': 'echo one' });
    const chainIn = (execution_mode: string) =>
      inLine(step('agent_skill', { skill, task: 'Go', execution_mode }));
    const { app, chainId, client, check, approveAll, run } = await saved(chainIn('script'));
    expect((await check()).touches).toMatchObject([
      { kind: 'skill', label: 'helper', details: ['SKILL.md', 'scripts/a.sh'], steps: [1] },
    ]);
    await approveAll();
    expect((await run()).results).toEqual(['one\n']);
    expect((await checkOutside(chainIn('script'), { app, chainId: 'another' })).codes).toEqual([
      'approve-skill-scripts',
    ]);
    expect((await check(chainIn('llm_agent'))).codes).toEqual(['approve-skill-agent', 'approval-lapsed']);

    writeFileSync(join(skill, 'scripts/a.sh'), 'echo two');
    expect((await run()).results).toEqual([expect.stringContaining('Changed since it was approved')]);
    await approveAll();
    expect(await client.approvals.all()).toMatchObject([
      { chainName: 'Test', kind: 'skill', subject: skill },
    ]);
    expect(await client.approvals.withdraw({ chainId })).toBe(1);
    expect((await run()).status).toBe('failed');
  });

  test("covers a server's headers without showing them, and the hosts that a chain writes", async () => {
    const chainWith = (token: string, url: string) =>
      inLine(
        step('mcp', {
          server: { server_name: 'a', transport: 'sse', url: 'https://mcp.example', headers: { Key: token } },
          tool_name: 't',
        }),
        callTool('fetch_url', { url }),
      );
    const { check, approveAll } = await saved(chainWith('token-one', 'docs.example/page'));
    const before = await check();
    expect(JSON.stringify(before)).not.toContain('token-one');
    expect(before.touches.map(({ subject }) => subject)).toEqual([
      'https://mcp.example',
      'fetch_url',
      'docs.example',
    ]);
    await approveAll();
    expect((await check(chainWith('token-two', 'docs.example/other'))).codes).toEqual([
      'approve-server',
      'approval-lapsed',
    ]);
    expect((await check(chainWith('token-one', 'other.example'))).codes).toEqual([
      'approve-network-tool',
      'approval-lapsed',
    ]);
  });

  test('of a download fetches the skill, whose files are then approved in their turn', async () => {
    let instructions = manifest;
    const { url, requests } = await serve((_request, response) =>
      response.end(zipSync({ 'SKILL.md': strToU8(instructions) })),
    );
    const { chainId, client, check, approveAll, run } = await saved(
      inLine(step('agent_skill', { skill: `${url}/s.zip`, task: 'Go' })),
    );
    expect(await client.approvals.refreshSkills({ chainId })).toEqual([]);
    expect([(await check()).codes, (await run()).status, requests.length]).toEqual([
      ['approve-download'],
      'failed',
      0,
    ]);
    await approveAll();
    expect((await check()).codes).toEqual(['approve-skill']);
    await approveAll();
    expect([(await run()).status, requests.length]).toEqual(['succeeded', 1]);
    instructions += ' And more.';
    await client.approvals.refreshSkills({ chainId });
    expect((await check()).codes).toEqual(['approve-skill', 'approval-lapsed']);
  });

  test('is needed for a private host and for a file that only the run names', async () => {
    const { url } = await serve((_request, response) => response.end('inside'));
    const skill = tempFolder({ 'SKILL.md': manifest });
    const fromInput = { url: '$outer_context' };
    const { chainId, client, approveAll, run } = await saved(
      inLine(
        step('tool', { tool_name: 'fetch_url', input_mapping: fromInput }),
        step('agent_skill', { skill, task: 'Go', execution_mode: 'llm_agent', input_mapping: fromInput }),
      ),
    );
    await approveAll();
    await client.approvals.giveHost({ chainId, host: url });
    expect((await run({ run: { input: url } })).results[0]).toBe('inside');
    const copying = await run({
      run: { input: join(skill, 'SKILL.md') },
      functions: { fetch_url: () => null },
    });
    expect(copying.results[1]).toContain('neither attached nor approved');
  });
});

test('preflight names what is wrong with servers and skills, in nested chains too', async () => {
  const skill = tempFolder({ 'SKILL.md': `${manifest}\n\`\`\`\ncode\n\`\`\`` });
  const use = (more: object) => step('agent_skill', { skill, task: 'Go', strip_code_blocks: false, ...more });
  const server = { server_name: 'gone', command: 'no-such-program', cwd: '/data' };
  const app = testApp();
  const document: any = inLine(
    {
      ...step('agent_handoff', {}),
      sub_chain: inLine(step('mcp', { server, tool_name: 't', arguments: { a: '$outer_context' } })),
    },
    step('mcp_resource', { server: { server_name: 'web', transport: 'http' }, resource_uri: 'a://b' }),
    use({ skill: 'no-such-skill' }),
    use({ execution_mode: 'script', runtime_config: { network: 'none' } }),
    use({ execution_mode: 'hybrid', runtime: 'docker', trust_policy: 'strict' }),
    use({ trust_policy: 'sha_pinned', skill_sha256: '00', runtime: 'other' }),
    use({ task: 'Go {typo}', output_schema: {}, strip_code_blocks: true, max_instructions_chars: 3 }),
    use({ input_mapping: { unused: "'a'" } }),
    use({ task: '}' }),
    use({}),
    callTool('web_search', { query: 'tea' }),
  );
  const { id } = await saveChain(app, { document, fallbackName: 'Test' });
  const report = await preflight(app, { chain: id, trust: true });
  const mine = report.findings.filter(({ code }) =>
    /^(mcp|skill|program|search|approv|reference-sent)/.test(code),
  );
  expect(mine.map(({ step, path, code }) => `${path ?? step} ${code}`).sort()).toEqual([
    '1 › 1 mcp-key-ignored',
    '1 › 1 program-not-installed',
    '1 › 1 reference-sent-as-text',
    '11 search-not-set-up',
    '2 mcp-no-url',
    '3 skill-unusable',
    '4 skill-network-unenforced',
    '4 skill-unusable',
    '5 skill-policy-unknown',
    '5 skill-sandbox-missing',
    '6 skill-runtime-unknown',
    '6 skill-unusable',
    '7 skill-code-stripped',
    '7 skill-cut',
    '7 skill-schema-ignored',
    '7 skill-task-unfilled',
    '8 skill-input-unseen',
    '9 skill-task-invalid',
  ]);
});

test.each(['mcp', 'mcp_resource', 'agent_skill', 'tool_discovery'])('%s has a JSON Schema', (name) => {
  expect(z.toJSONSchema(findStepType(name)!.schema, { io: 'input' })).toHaveProperty(
    'properties.step_config.properties',
  );
});

describe.skipIf(onWindows)('from the command line', () => {
  test('a registered file loads once a run, prints aside, and stands in for a missing tool', async () => {
    const cwd = tempFolder({
      'chain.json': JSON.stringify(inLine(callTool('old_name'))),
      'tools.mjs': `import fs from 'node:fs';
        fs.appendFileSync('loads', 'x');
        export function greet() { fs.writeSync(1, 'chatter'); return 'hello'; }`,
    });
    const run = (...args: string[]) => reprise(args, { cwd, home: join(cwd, 'home') });
    expect((await run('tools', 'add', 'tools.mjs')).stdout).toContain('greet');
    expect((await run('tools', 'map', 'chain.json', 'old_name', 'nothing')).code).toBe(2);
    await run('tools', 'map', 'chain.json', 'old_name', 'greet');
    writeFileSync(join(cwd, 'loads'), '');
    expect(await run('run', 'chain.json')).toMatchObject({
      code: 0,
      stdout: 'hello\n',
      stderr: expect.stringContaining('chatter'),
    });
    expect(readFileSync(join(cwd, 'loads'), 'utf8')).toBe('x');
  });

  test('--force approves nothing, and an approval can be given and withdrawn', async () => {
    const cwd = tempFolder({
      'chain.json': JSON.stringify(
        inLine(step('agent_skill', { skill: './skill', task: 'Go', execution_mode: 'script' })),
      ),
      'skill/SKILL.md': manifest,
      'skill/scripts/a.sh': 'echo ran',
    });
    const run = (...args: string[]) => reprise(args, { cwd, home: join(cwd, 'home') });
    expect((await run('run', 'chain.json', '--force')).code).toBe(1);
    expect((await run('approvals', 'give', 'chain.json', '1', '--json')).json()).toMatchObject([
      { kind: 'skill', state: 'approved' },
    ]);
    expect((await run('run', 'chain.json')).stdout.trim()).toBe('ran');
    await run('approvals', 'withdraw', 'chain.json', 'skill');
    expect((await run('run', 'chain.json')).code).toBe(2);
  });
});
