import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync, type Zippable } from 'fflate';
import { create, WriteEntry } from 'tar';
import { describe, expect, test } from 'vitest';
import { createProcesses } from '../../../src/main/adapters/processes/index.ts';
import { fetchSkill } from '../../../src/main/adapters/skills/download.ts';
import { unpack } from '../../../src/main/adapters/skills/unpack.ts';
import { closeWorkspace } from '../../../src/main/adapters/skills/workspace.ts';
import type { Web } from '../../../src/main/adapters/web/index.ts';
import { ModelError } from '../../../src/main/engine/ports/model.ts';
import { textOf } from '../../../src/main/log/chat.ts';
import { verbatim } from '../../../src/main/messages/index.ts';
import { tempFolder, testApp } from '../../support/app.ts';
import { hasPython, inLine, isInstalled, onWindows, runOutside, serve, step } from '../../support/outside.ts';
import type { SeenRequest } from '../../support/run-chain.ts';

const manifest = (body = 'Be brief.') => `---\nname: helper\ndescription: Helps\n---\n${body}`;
const skillFolder = (files: Record<string, string> = {}) => tempFolder({ 'SKILL.md': manifest(), ...files });
const use = (skill: unknown, more = {}) => step('agent_skill', { skill, task: 'Do it', ...more });
const echoSystem = { reply: ({ messages }: SeenRequest) => textOf(messages[0]!.content) };

const tarOf = async (files: Record<string, string>) =>
  Buffer.from(
    await new Response(
      create(
        { gzip: true },
        Object.entries(files).map(([path, text]) => new WriteEntry({ path, mode: 0o644 }, strToU8(text))),
      ),
    ).arrayBuffer(),
  );
const zipOf = (files: Record<string, string>, more: Zippable = {}) =>
  Buffer.from(
    zipSync({
      ...Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])),
      ...more,
    }),
  );

test('the model sees the cleaned skill and the filled task, and nothing of the run', async () => {
  const skill = tempFolder({
    'SKILL.md': [
      '\uFEFF---\r\nName: pdf\r\ndescription: merge, encrypt files, split\r\n  and more\r\nallowed-tools: Read  Bash\r\nlicense: SECRET\r\n---',
      '# Use\nKeep.\n```sh\nSECRET\n```\n## Password help\nSECRET\n### Deeper\nSECRET\n## Cryptic clues\nAlso keep. Then a long tail',
    ].join('\r\n'),
  });
  const { requests } = await runOutside(
    inLine(
      use(skill, {
        task: 'For {who}{none}',
        input_mapping: { who: "'Аня'", none: '$memory.a.b' },
        max_instructions_chars: 40,
      }),
    ),
    { run: { input: 'SECRET', systemPrompt: 'SECRET' } },
  );
  const [system, user] = requests[0]!.messages.map(({ content }) => textOf(content));
  expect(system).toContain('merge, split\nand more');
  expect(system).toContain('Read, Bash');
  expect(system).toMatch(/# Use\nKeep\.\n\n## Cryptic clues\nAlso keep\.\n\n\[.*cut/);
  expect(system).not.toContain('SECRET');
  expect(user).toBe('For Аня');
});

test('a task with an unknown name stays as written, and one with a lone brace fails', async () => {
  const skill = skillFolder();
  const { results } = await runOutside(
    inLine(...['{x} as {"a": 1}', '{x} }'].map((task) => use(skill, { task, input_mapping: { x: "'1'" } }))),
    { run: { reply: ({ messages }) => textOf(messages[1]!.content) } },
  );
  expect(results).toEqual(['{x} as {"a": 1}', expect.stringMatching(/^failed/)]);
});

describe.skipIf(onWindows)('scripts', () => {
  test('each mode makes its own use of the script', async () => {
    const skill = skillFolder({
      'scripts/args.sh': 'echo "$@"',
      'scripts/fail.sh': 'echo oops >&2; exit 3',
      'scripts/slow.sh': 'sleep 600',
    });
    const run = (execution_mode: string, name: string, more = {}) =>
      use(skill, { execution_mode, script_name: `scripts/${name}.sh`, ...more });
    const { results, rows } = await runOutside(
      inLine(
        run('script', 'args', {
          input_mapping: { a: "'$(x)'", b: "'2'" },
          script_args: { c: '3', b: 'won' },
        }),
        run('script', 'fail'),
        run('script', 'slow', { timeout: 0.1 }),
        run('hybrid', 'fail'),
        run('subagent', 'fail'),
        run('script', 'args', { runtime: 'docker' }),
        use(skill, { execution_mode: 'script' }),
      ),
      { run: { reply: ({ text }) => (text.includes('oops') ? 'told' : 'not told') } },
    );
    expect(results).toEqual([
      '--a $(x) --b won --c 3\n',
      expect.stringContaining('exited with code 3: oops'),
      expect.stringContaining('timed out'),
      'not told',
      'told',
      expect.stringContaining('sandbox “docker”'),
      expect.stringContaining('several scripts'),
    ]);
    expect(rows[4].result_data).toEqual({
      skill_name: 'helper',
      execution_mode: 'subagent',
      llm_fallback: true,
      script_returncode: 3,
    });
  });

  test('a broken task does not fail a step that never asks the model', async () => {
    const skill = skillFolder({ 'scripts/a.sh': 'echo ran' });
    const steps = ['script', 'hybrid'].map((execution_mode) => use(skill, { execution_mode, task: '}' }));
    expect((await runOutside(inLine(...steps))).results).toEqual(['ran\n', 'ran\n']);
  });

  test.skipIf(!hasPython)(
    'extra packages are installed for the script alone, and a failure fails even hybrid',
    async () => {
      const info = 'tiny-1.dist-info';
      const wheel = zipOf({
        'tiny.py': 'WORD = "installed"',
        [`${info}/METADATA`]: 'Metadata-Version: 2.1\nName: tiny\nVersion: 1',
        [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any',
        [`${info}/RECORD`]: '',
      });
      const wheels = tempFolder({ 'tiny-1-py3-none-any.whl': wheel });
      const app = testApp({
        env: { PIP_NO_INDEX: '1', PIP_FIND_LINKS: wheels, PIP_DISABLE_PIP_VERSION_CHECK: '1' },
      });
      const skill = skillFolder({ 'scripts/main.py': 'import tiny; print(tiny.WORD)' });
      const { results } = await runOutside(
        inLine(
          ...['tiny', 'absent'].map((name) => use(skill, { execution_mode: 'hybrid', extra_pip: [name] })),
        ),
        { app },
      );
      expect(results).toEqual(['installed\n', expect.stringContaining('pip could not install absent')]);
    },
  );
});

describe.skipIf(onWindows)('the agent', () => {
  const calls = (...list: [string, object][]) => ({
    functionCalls: list.map(([name, args], index) => ({
      id: `c${index}`,
      name,
      arguments: JSON.stringify(args),
    })),
  });
  const answersIn = ({ messages }: SeenRequest) =>
    messages.filter(({ role }) => role === 'tool').map(({ content }) => textOf(content));
  const agent = (skill: string, more = {}) =>
    use(skill, { execution_mode: 'llm_agent', output_files_glob: ['*.md'], ...more });

  test('reaches the skill, the workspace and attached files, and nothing else', async () => {
    const elsewhere = tempFolder({ 'private.txt': 'PRIVATE', 'attached.txt': 'on disk' });
    const skill = skillFolder({ 'references/guide.md': 'guide', 'scripts/echo.sh': 'echo "$1"' });
    symlinkSync(join(elsewhere, 'private.txt'), join(skill, 'link'));
    const paths = [
      '/workspace/in/attached.txt',
      join(elsewhere, 'attached.txt'),
      'link',
      join(elsewhere, 'private.txt'),
      '/workspace/in/../../../../x',
    ];
    const first = calls(
      ['list_resources', {}],
      ['run_script', { script_path: 'scripts/echo.sh', args: ['--to=/workspace/out/a'] }],
      ...paths.map((path): [string, object] => ['read_file', { path }]),
    );
    const { requests } = await runOutside(
      inLine(agent(skill, { input_mapping: { doc: '$memory.input.attached.txt' } })),
      {
        files: [{ name: 'attached.txt', bytes: strToU8('original'), path: join(elsewhere, 'attached.txt') }],
        run: {
          files: [{ name: 'attached.txt', text: 'extracted' }],
          reply: ({ index }) => (index ? 'Done' : first),
        },
      },
    );
    expect(answersIn(requests[1]!)).toEqual([
      'scripts/echo.sh\nreferences/guide.md',
      '--to=/workspace/out/a\n',
      'original',
      'on disk',
      ...Array(3).fill(expect.stringContaining('refused')),
    ]);
  });

  test('a resumed step goes on in its workspace without repeating anything', async () => {
    const app = testApp();
    const skill = skillFolder({ 'scripts/add.sh': 'echo line >> "$1"' });
    const add = calls(['run_script', { script_path: 'scripts/add.sh', args: ['/workspace/out/log.txt'] }]);
    const chain = inLine(agent(skill, { persist_workspace: true }));
    const broken = await runOutside(chain, {
      app,
      run: {
        failFast: true,
        reply: ({ index }) =>
          index ? Promise.reject(new ModelError(verbatim('down'), { transient: false })) : add,
      },
    });
    expect(broken.status).toBe('failed');
    const resumed = await runOutside(chain, {
      app,
      run: { failFast: true, earlier: broken.events, reply: ({ index }) => (index ? 'Done' : add) },
    });
    const data = resumed.row(1).result_data;
    expect([resumed.requests.length, data.iterations]).toEqual([2, 3]);
    expect(readFileSync(join(data.workspace_root, 'out/log.txt'), 'utf8')).toBe('line\nline\n');
  });

  test('an answer is checked against the five keywords of its schema', async () => {
    const output_schema = {
      type: 'object',
      required: ['n'],
      properties: { n: { type: 'array', items: { type: 'integer', minimum: 9 } } },
    };
    const replies = ['```json\n{"n": [1]}\n```', '{"n": [true]}', 'Here: {"n": []}'];
    const skill = skillFolder();
    const { rows, results } = await runOutside(
      inLine(
        agent(skill, { output_schema }),
        agent(skill, { output_schema }),
        agent(skill, { output_schema, output_schema_strict: false }),
      ),
      { run: { reply: ({ index }) => replies[index]! } },
    );
    expect(rows[0].result_data).toMatchObject({ parsed_output: { n: [1] }, schema_validated: true });
    expect(results[1]).toContain('$.n[0] must be of type "integer"');
    expect(rows[2].result_data).toMatchObject({
      schema_validated: false,
      schema_warnings: [expect.any(String)],
    });
  });
});

test('output files are chosen as fnmatch would, and the rest of the workspace goes', async () => {
  const root = tempFolder(
    Object.fromEntries(
      ['in/a.md', 'out/deep/b.md', 'out/r1.csv', 'out/rx.csv', 'out/[.txt', 'out/c.mdx'].map((name) => [
        name,
        'я',
      ]),
    ),
  );
  const files = await closeWorkspace(root, { patterns: ['*.md', 'r[!a-z].cs?', '[.*'], persist: false });
  expect(files.map(({ name, size }) => `${name} ${size}`)).toEqual(['[.txt 2', 'deep/b.md 2', 'r1.csv 2']);
  expect(['in', 'out/rx.csv', 'out/r1.csv'].map((name) => existsSync(join(root, name)))).toEqual([
    false,
    false,
    true,
  ]);
});

describe('sources', () => {
  test('an archive is checked, fetched once, and leaves nothing behind if it fails', async () => {
    const files = { 'top/a/deep/SKILL.md': manifest('deep'), 'top/b/SKILL.md': manifest('shallow') };
    const archives: Record<string, Buffer> = {
      '/s.tgz': await tarOf(files),
      '/s.zip': zipOf(files),
      '/junk.tar': Buffer.from('junk'),
    };
    const { url, requests } = await serve((request, response) => response.end(archives[request.url!]));
    const pinned = `${url}/s.tgz#sha256=${createHash('sha256').update(archives['/s.tgz']!).digest('hex')}`;
    const app = testApp();
    const { results } = await runOutside(
      inLine(
        use(pinned),
        use(pinned),
        use({ git_url: `${url}/s.zip`, git_subdirectory: 'a/deep' }),
        use(`${url}/s.zip#sha256=00`),
        use(`${url}/junk.tar`),
      ),
      { app, run: echoSystem },
    );
    expect(results).toEqual(
      ['shallow', 'shallow', 'deep', 'its SHA-256 is', 'could not be fetched'].map((text) =>
        expect.stringContaining(text),
      ),
    );
    expect([requests.length, readdirSync(join(app.home, 'skills')).length]).toEqual([4, 2]);
  });

  test('every file that sha256 names must be there and match, in a copy that was fetched before too', async () => {
    const archive = zipOf({ 'SKILL.md': manifest('pinned'), 'scripts/a.py': 'print(1)' });
    const { url, requests } = await serve((_request, response) => response.end(archive));
    const digest = createHash('sha256').update('print(1)').digest('hex');
    const pinnedBy = (sha256: object) => use({ git_url: `${url}/s.zip`, sha256 });
    const { results } = await runOutside(
      inLine(
        pinnedBy({ 'scripts/a.py': digest.toUpperCase() }),
        pinnedBy({ 'SKILL.md': digest }),
        pinnedBy({ 'scripts/b.py': digest }),
      ),
      { run: echoSystem },
    );
    expect(results).toEqual(
      ['pinned', 'SKILL.md is not the one', 'has no file scripts/b.py'].map((text) =>
        expect.stringContaining(text),
      ),
    );
    expect(requests).toHaveLength(1);
  });

  test('unpacking skips links and whatever would land outside', async () => {
    const folder = tempFolder();
    const archive = zipOf(
      { 'kept.txt': 'a', '../escaped.txt': 'a' },
      { link: [strToU8('kept.txt'), { os: 3, attrs: 0o120777 << 16 }] },
    );
    await unpack(archive, join(folder, 'skill'), 'test');
    expect(readdirSync(folder, { recursive: true })).toEqual(['skill', join('skill', 'kept.txt')]);
  });

  test("a repository on GitHub is asked for as an archive, at the site's second address if need be", async () => {
    const bytes = await tarOf({ 'repo-v1/pdf/SKILL.md': manifest() });
    const asked: string[] = [];
    const web: Web = async ({ url }) => ({
      url,
      bytes,
      status: asked.push(url.href) === 1 ? 404 : 200,
      contentType: '',
      isCut: false,
    });
    const downloads = tempFolder();
    const source = {
      kind: 'remote',
      url: 'https://github.com/owner/repo.git',
      ref: 'v1',
      subdirectory: 'pdf',
    } as const;
    await fetchSkill(source, {
      web,
      downloads,
      processes: createProcesses({ env: {} }),
      signal: new AbortController().signal,
    });
    expect(asked).toEqual([
      'https://codeload.github.com/owner/repo/tar.gz/v1',
      'https://github.com/owner/repo/archive/v1.tar.gz',
    ]);
    expect(readdirSync(downloads, { recursive: true })).toContainEqual(
      expect.stringMatching(/^\w+.SKILL\.md$/),
    );
  });

  test.skipIf(!isInstalled('git'))('any other repository is cloned at its ref', async () => {
    const git_url = tempFolder({ 'one/SKILL.md': manifest('from git') });
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
        cwd: git_url,
        stdio: 'ignore',
      });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add'], ['tag', 'v1']]) git(...args);
    const { results } = await runOutside(
      inLine(...['v1', 'v2'].map((git_ref) => use({ git_url, git_ref, git_subdirectory: 'one' }))),
      { run: echoSystem },
    );
    expect(results).toEqual([expect.stringContaining('from git'), expect.stringMatching(/^failed: .*v2/s)]);
  });

  test.skipIf(!hasPython)(
    'a package is located without being imported, and a name is sought under the home folder',
    async () => {
      const folder = tempFolder({
        'kit/__init__.py': 'raise SystemExit("imported")',
        'kit/skills/kit/SKILL.md': manifest('from a package'),
        '.claude/skills/by-name/SKILL.md': manifest('from home'),
      });
      const app = testApp({ env: { PYTHONPATH: folder, HOME: folder } });
      const { results } = await runOutside(
        inLine(use('module://kit'), use('by-name'), use('module://absent')),
        { app, run: echoSystem },
      );
      expect(results).toEqual(
        ['from a package', 'from home', 'no such package'].map((text) => expect.stringContaining(text)),
      );
    },
  );
});
