import * as fc from 'fast-check';
import { Parser } from 'htmlparser2';
import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import type { App } from '../../../src/main/app/app.ts';
import { importAll } from '../../../src/main/app/exchange/import/index.ts';
import { htmlReport, markdownReport } from '../../../src/main/app/exchange/reports.ts';
import { loadRun } from '../../../src/main/app/history/load.ts';
import { testApp } from '../../support/app.ts';
import { chainNamed, row, upload } from './support.ts';

async function runWith(
  app: App,
  { name = 'Summary', task = 'Sum it up', file = 'q3_sales.csv', answer = '' },
) {
  const record = {
    chain_dict: chainNamed(name),
    input: { outer_context: task, memory: { input: { [file]: 'a,b' } } },
    result: {
      success: true,
      step_results: [row(1, answer, { step_title: name }), row(2, answer), row(3, '', { skipped: true })],
    },
  };
  const { runs } = await importAll(app, { uploads: [upload('run.json', record)] });
  return loadRun(app, runs[0]!.id);
}

/** The elements and attributes of a page that could run or load something. */
function activeParts(html: string): string[] {
  const found: string[] = [];
  new Parser({
    onopentag(name, attributes) {
      if (/^(script|img|iframe|link|object|svg)$/.test(name)) found.push(name);
      for (const [key, value] of Object.entries(attributes))
        if (/^(on|src)/.test(key) || (key === 'href' && !/^https?:/.test(value))) found.push(key);
    },
  }).end(html);
  return found;
}

it('gives the task, the files, the answer and then the steps, in either language', async () => {
  const run = await runWith(testApp(), { answer: '# Sales\n\n**Up** by [4%](https://example.org/q3)' });
  expect(markdownReport(run, 'en')).toMatch(
    /^# Summary.*## Task\n\nSum it up.*- q3_sales\.csv.*## Answer\n\n# Sales\n\n\*\*Up\*\*.*## Steps.*Skipped/s,
  );
  const html = htmlReport(run, 'ru');
  expect(html).toMatch(
    /lang="ru".*Задача.*Файлы.*Ответ.*<h4>Sales<\/h4>.*<strong>Up<\/strong>.*example\.org\/q3.*Шаги.*Пропущен/s,
  );
  expect(html).not.toContain('href');
});

it('runs and loads nothing, whatever a model or a user wrote', async () => {
  const app = testApp();
  const viewer = new MarkdownIt({ html: true });
  viewer.validateLink = () => true;
  const pieces = [
    '<script>a()</script>',
    '<img src=x onerror=a()>',
    '![x](https://example.org/x.png)',
    '![x]',
    '[x]: //example.org',
    '[a](javascript:a())',
    '```',
    '~~~',
    '`',
    '\n',
    '\n\n',
    '    ',
    '- ',
    '> ',
    '\\',
    '"',
    '</title>',
    'text',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((chosen) => chosen.join(''));
  await fc.assert(
    fc.asyncProperty(fc.record({ name: text, task: text, file: text, answer: text }), async (texts) => {
      const run = await runWith(app, texts);
      expect(activeParts(htmlReport(run, 'en'))).toEqual([]);
      expect(activeParts(viewer.render(markdownReport(run, 'en')))).toEqual([]);
    }),
    { numRuns: 200 },
  );
});
