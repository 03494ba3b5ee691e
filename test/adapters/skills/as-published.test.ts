// Skills as their authors really write and publish them.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createProcesses } from '../../../src/main/adapters/processes/index.ts';
import { fetchSkill } from '../../../src/main/adapters/skills/download.ts';
import { downloadFolder, type RemoteSource } from '../../../src/main/adapters/skills/locate.ts';
import type { Web } from '../../../src/main/adapters/web/index.ts';
import { parseManifest } from '../../../src/main/engine/skills/manifest.ts';
import { tempFolder } from '../../support/app.ts';
import { checkOutside, inLine, isInstalled, onWindows, runOutside, step } from '../../support/outside.ts';

const manifest = '---\nname: helper\ndescription: Helps\n---\nBe brief.\n';
const script = (skill: string, script_name?: string) =>
  step('agent_skill', { skill, task: 'Do it', execution_mode: 'script', script_name });

async function fetched(source: Omit<RemoteSource, 'kind'>, { web = undefined as Web | undefined, env = {} }) {
  const [remote, downloads] = [{ kind: 'remote', ...source } as const, tempFolder()];
  const processes = createProcesses({ env: { ...process.env, ...env } });
  await fetchSkill(remote, { web: web!, downloads, processes, signal: new AbortController().signal });
  return readFileSync(join(downloadFolder(remote, downloads), 'SKILL.md'), 'utf8');
}

test.skipIf(onWindows || !isInstalled('bash'))(
  'a script runs under what its first line names, else by its extension',
  async () => {
    const scripts = {
      'env.sh': '#!/usr/bin/env bash\nset -o pipefail\n[[ a == a ]] && echo env',
      'elsewhere.sh': '#!/opt/absent/bash -u\n[[ $- == *u* ]] && echo elsewhere',
      split: '#!/usr/bin/env -S node --no-warnings\nconsole.log("split")',
      'plain.js': 'console.log("plain")',
      'bare.sh': 'echo bare',
    };
    const skill = tempFolder({
      'SKILL.md': manifest,
      ...scripts,
      'rare.sh': '#!/usr/bin/env no-such-shell\n',
    });
    const { results } = await runOutside(inLine(...Object.keys(scripts).map((name) => script(skill, name))));
    expect(results.map((result) => result.trim())).toEqual(['env', 'elsewhere', 'split', 'plain', 'bare']);
    const { findings } = await checkOutside(inLine(script(skill, 'rare.sh')), { trust: true });
    expect(findings).toMatchObject([{ code: 'program-not-installed', params: { program: 'no-such-shell' } }]);
  },
);

test('a path with backslashes is a path, and a lone JavaScript file is the script', async () => {
  const skill = tempFolder({ 'SKILL.md': manifest, 'scripts/go.mjs': 'console.log("went")' });
  const written = `.\\${relative('.', skill).replaceAll('/', '\\')}`;
  expect((await runOutside(inLine(script(written)))).results).toEqual([expect.stringMatching(/^went/)]);
});

test.for([
  ['"Reads \\"PDF\\": all of it"', 'Reads "PDF": all of it'],
  ["'It''s short'", "It's short"],
  ['"Two\n  lines"', 'Two lines'],
  ['>-\n  Folded\n  text', 'Folded text'],
  ['|-\n  Kept\n  lines', 'Kept\nlines'],
  ['"Quoted" and: "plain"', '"Quoted" and: "plain"'],
  ['> 5 pages', '> 5 pages'],
])('the description %j reads as %j', ([written, description]) => {
  const text = `---\nname: "pdf"\ndescription: ${written}\n---\n`;
  expect(parseManifest(text, 'SKILL.md')).toMatchObject({ name: 'pdf', description });
});

test.skipIf(!isInstalled('git'))(
  'a commit is a ref, and the user’s line ends do not change the files',
  async () => {
    const url = tempFolder({ 'one/SKILL.md': manifest });
    const git = (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
        cwd: url,
        encoding: 'utf8',
        stdio: 'pipe',
      });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add']]) git(...args);
    const env = { GIT_CONFIG_GLOBAL: join(tempFolder({ config: '[core]\nautocrlf = true\n' }), 'config') };
    expect(await fetched({ url, ref: 'HEAD', subdirectory: 'one' }, { env })).toBe(manifest);

    const ref = git('rev-parse', 'HEAD').trim();
    for (const args of [
      ['rm', '-r', 'one'],
      ['commit', '-m', 'Remove'],
    ])
      git(...args);
    expect(await fetched({ url, ref, subdirectory: 'one' }, { env })).toBe(manifest);
  },
);

test.for(['tree/fix/tables/skills/my%20pdf', 'blob/fix/tables/skills/my%20pdf/SKILL.md?plain=1'])(
  'the GitHub page %s names a branch and a folder',
  async (page) => {
    const bytes = Buffer.from(zipSync({ 'repo-fix/skills/my pdf/SKILL.md': strToU8(manifest) }));
    const web: Web = async ({ url }) => {
      const status = url.href === 'https://codeload.github.com/owner/repo/tar.gz/fix/tables' ? 200 : 404;
      return { url, bytes, status, contentType: '', isCut: false };
    };
    const url = `https://github.com/owner/repo/${page}`;
    // Git must never be handed this address.
    const env = { GIT_ALLOW_PROTOCOL: 'file' };
    expect(await fetched({ url, ref: 'HEAD', subdirectory: null }, { web, env })).toBe(manifest);
  },
);
