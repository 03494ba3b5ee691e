import { pdfOf, print } from '../support/pdf.ts';
import { chainNamed } from './support/chains.ts';
import { download } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button, heldReply, region } from './support/runs.ts';

const facts = { 9: 'Harbour dues were 1,940,000 pounds.', 31: 'The fleet is insured for 73,904 pounds.' };
const lines = Array.from({ length: 20 }, (_, line) =>
  print(20, 40 + 12 * line, 'The ferry waits under the old bridge until the morning comes.'),
);
const report = pdfOf(
  Array.from({ length: 40 }, (_, index) => ({
    draws: print(20, 20, facts[index + 1] ?? 'Notes') + lines.join(''),
  })),
);
const answer =
  '# The year\n\nHarbour dues were **$1.94** million.\n\n| Item | Pounds |\n|---|---|\n| Dredging | 55,120 |';

test('a blocked report is read in parts, checked, asked about and saved for Word', async ({
  page,
  library,
  model,
  folder,
  chromium,
}) => {
  const id = await library.addChain(chainNamed('Annual report', { files: ['report.pdf'] }), {
    'report.pdf': report,
  });
  await library.cli('models', 'set', 'scripted', '--window', '4000');
  model.script = () => answer;
  await visit(page, `/library?chain=${id}`);
  await page.getByRole('article').getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByRole('button', { name: /Read it in \d+ parts/ }).click();
  await expect(page.getByRole('status').first()).toContainText('Ready');
  await button(page, 'Run').click();

  const source = page.getByRole('complementary', { name: 'Source' });
  await expect(button(page, '1 of 2 found in the files')).toBeVisible();
  await region(page, 'Answer').getByRole('link', { name: '$1.94' }).click();
  await expect(source.getByRole('button', { name: 'p. 9', pressed: true })).toBeVisible();
  await page.reload();
  await expect(source.locator('mark').first()).toBeInViewport();
  await expectAccessible(page, 'answer-source');

  await page.keyboard.press('j');
  await expect(source).toContainText('Not found in the files');
  const held = heldReply('Looking', ' further.');
  model.script = held.reply;
  await button(page, 'Ask where it comes from').click();
  const box = page.getByRole('textbox', { name: 'Ask about this answer' });
  await box.press('Enter');
  await expect(region(page, 'Questions')).toContainText('Looking');
  await box.press('Escape');
  await expect(box).toHaveValue('Where does “55,120” come from?');

  model.script = () => ({ status: 403, message: 'No entry' });
  await box.fill('What is the fleet insured for?');
  await box.press('Enter');
  await expect(page.getByRole('alert')).toContainText('No entry');
  model.script = ({ text }) => (text.includes(facts[31]) ? 'For 73,904 pounds.' : 'I was not shown that.');
  await box.press('Enter');
  await region(page, 'Questions').getByRole('link', { name: '73,904' }).click();
  await expect(source.getByRole('button', { name: 'p. 31', pressed: true })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(source).toBeHidden();
  await expect(region(page, 'Questions').getByRole('article')).toHaveText([/From passages/]);

  if (!chromium) return;
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy the answer').click();
  await expect(button(page, 'Copied')).toBeVisible();
  const html = await page.evaluate(async () =>
    (await (await navigator.clipboard.read())[0]!.getType('text/html')).text(),
  );
  expect(html).toMatch(/<h1>The year<\/h1>.*<b>\$1.94<\/b>.*<table/s);
  await button(page, 'Save').click();
  const saved = await download(page, page.getByRole('menuitem', { name: 'Save as Word' }), folder);
  expect((await library.cli('extract', saved)).text).toMatch(
    /Dredging \| 55,120.*Annual report · .*report\.pdf/s,
  );
});
