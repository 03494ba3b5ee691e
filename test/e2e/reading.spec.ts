import { pdfOf, print } from '../support/pdf.ts';
import { chainNamed } from './support/chains.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button } from './support/runs.ts';

const lines = Array.from({ length: 20 }, (_, line) =>
  print(20, 40 + 12 * line, 'The ferry waits under the old bridge until the morning comes.'),
);
const reportOf = (pages: number) =>
  pdfOf(
    Array.from({ length: pages }, (_, index) => ({
      draws: print(20, 20, `MARK${index + 1}`) + lines.join(''),
    })),
  );
const chain = chainNamed('Annual report', { files: ['report.pdf'] });
const marks = (text: string) => text.match(/MARK\d+/g) ?? [];

test('a long report is blocked, read in parts, remembered, and then read by chosen pages', async ({
  page,
  library,
  model,
}) => {
  const id = await library.addChain(chain, { 'report.pdf': reportOf(60) });
  await library.cli(
    'models',
    'set',
    'scripted',
    '--window',
    '4000',
    '--input-price',
    '3',
    '--output-price',
    '15',
  );
  const pressRun = async () => {
    await visit(page, `/library?chain=${id}`);
    await page.getByRole('article').getByRole('button', { name: 'Run', exact: true }).click();
  };
  await pressRun();
  await expect(
    page.getByText(/“report.pdf” has 60 pages to read, and scripted can take about \d+ at once/),
  ).toBeVisible();
  const offers = page.getByRole('group', { name: 'Ways to read' }).getByRole('button');
  await expect(offers).toHaveText([
    /Read it in \d+ parts.*Calls: \d+.*\$/,
    /Only the relevant passages.*Calls: 1 /,
    /Choose pages.*Calls: 1 /,
  ]);
  await expectAccessible(page, 'reading-blocked');

  await offers.first().click();
  await expect(page.getByRole('status').first()).toContainText(/Ready.*in \d+ parts/);
  await expectAccessible(page, 'reading-chosen');
  const rest = Promise.withResolvers<string>();
  model.script = ({ index }) => (index < 3 ? 'Noted.' : rest.promise);
  await button(page, 'Run').click();
  await expect(page.getByText(/Parts read: 3 of \d+/)).toBeVisible();
  await expectAccessible(page, 'reading-live');
  rest.resolve('All is well.');
  await expect(page.getByText('All is well.')).toBeVisible();
  expect(model.requests.flatMap(({ text }) => marks(text))).toHaveLength(60);
  await page.getByRole('tab', { name: 'Steps' }).click();
  await expect(page.getByRole('region', { name: 'What it read' })).toContainText('report.pdf: all 60 pages');
  await expectAccessible(page, 'reading-step');

  await pressRun();
  await expect(page.getByText('All is well.').first()).toBeVisible();
  await expect(page).toHaveURL(/#\/run\//);

  await visit(page, `/preflight/${id}`);
  await button(page, 'Choose pages of report.pdf').click();
  const list = page.getByRole('textbox', { name: 'Pages to read' });
  await list.fill('3-5, 61');
  await expect(page.getByText('There is no page 61.')).toBeVisible();
  await list.fill('45, 3-5');
  await expectAccessible(page, 'reading-pages');
  await list.press('Enter');
  await expect(page.getByRole('status').first()).toContainText('chosen pages only');
  await button(page, 'Run').click();
  await expect(page.getByText('report.pdf: pages 3–5, 45 of 60')).toBeVisible();
  expect(marks(model.requests.at(-1)!.text)).toEqual(['MARK3', 'MARK4', 'MARK5', 'MARK45']);
  await expectAccessible(page, 'reading-some-pages');

  await visit(page, `/editor/${id}?step=1`);
  await page.getByRole('group', { name: 'Files it sees' }).getByText('None', { exact: true }).click();
  await expectAccessible(page, 'reading-editor');
  await button(page, 'Save').click();
  await expect.poll(async () => (await library.cli('run', id)).reprise.status).toBe('succeeded');
  expect(marks(model.requests.at(-1)!.text)).toEqual([]);
});
