import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../src/main/package-files.ts';
import { resources } from '../src/renderer/locales/resources.ts';
import { tempFolder } from './support/app.ts';
import { reprise } from './support/cli.ts';

const root = packageFile();
const filesLike = (...patterns: string[]) => globSync(patterns, { cwd: root });
const pages = filesLike('*.md', 'docs/**/*.md');

const markdown = new MarkdownIt();
const blocksOf = (page: string) => markdown.parse(readFileSync(join(root, page), 'utf8'), {});
const spansOf = (page: string) => blocksOf(page).flatMap(({ children }) => children ?? []);

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page: string): string[] {
  return blocksOf(page)
    .filter((_, index, blocks) => blocks[index - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
}

const links = pages.flatMap((page) =>
  spansOf(page)
    .map((span) => String(span.attrGet('href') ?? span.attrGet('src') ?? ''))
    .filter((address) => address !== '' && !URL.canParse(address))
    .map((address) => {
      const [path, anchor] = decodeURIComponent(address).split('#');
      return { page, target: path ? relative(root, join(root, dirname(page), path)) : page, anchor };
    }),
);

describe('the manual', () => {
  it('has no link or picture that leads nowhere', () => {
    const broken = links.filter(
      ({ target, anchor }) =>
        !existsSync(join(root, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor)),
    );
    expect(broken).toEqual([]);
  });

  it('has no page or picture that nothing leads to', () => {
    const reached = new Set(links.filter(({ page, target }) => page !== target).map(({ target }) => target));
    expect(filesLike('docs/**/*.{md,png}').filter((file) => !reached.has(file))).toEqual([]);
  });

  it.each(['en', 'ru'] as const)('puts in bold, in the %s guide, only what the app says', (language) => {
    const textsIn = (value: string | object): string[] =>
      typeof value === 'string' ? [value] : Object.values(value).flatMap(textsIn);
    const plain = (text: string) => text.replaceAll(/\{\{.*?\}\}|\d+/g, '0').replaceAll(/\s+/g, ' ');
    const labels = new Set(textsIn(resources[language]).map(plain));
    const named = filesLike(`docs/guide/${language}/*.md`).flatMap((page) =>
      spansOf(page)
        .filter((_, index, spans) => spans[index - 1]?.type === 'strong_open')
        .flatMap(({ content }) => content.split(' › ')),
    );
    expect(named).not.toEqual([]);
    expect(named.filter((label) => !labels.has(plain(label)))).toEqual([]);
  });
});

describe('the examples', () => {
  it('print what the README shows', async () => {
    const shown = blocksOf('README.md').find(({ info }) => info === 'console')!.content;
    const runLine = /Run (\w+) succeeded .*/;
    const shownId = runLine.exec(shown)![1]!;
    const home = tempFolder();
    let id = '';
    for (const session of shown.split('$ npm start -- ').slice(1)) {
      const [command, ...output] = session.trimEnd().split('\n');
      const args = command!.split(' ').map((word) => (shownId.startsWith(word) ? id : word));
      const { stdout, stderr } = await reprise(args, { home, cwd: root });
      id ||= runLine.exec(stderr)![1]!;
      expect((stdout + stderr).replace(runLine, '').trim()).toBe(
        output.join('\n').replace(runLine, '').trim(),
      );
    }
    expect(id).not.toBe('');
  });

  it('trace the same three terms in Russian', async () => {
    const options = { home: tempFolder(), cwd: root };
    const run = await reprise(['run', 'examples/аренда.json', '--json'], options);
    const claims = await reprise(['runs', 'sources', run.json().reprise.id, '--json'], options);
    expect(claims.json().map(({ sources }) => sources[0]?.page)).toEqual([1, 2, undefined, 3]);
  });
});
