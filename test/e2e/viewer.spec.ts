import type { Locator } from '@playwright/test';
import { rm } from 'node:fs/promises';
import { pdfOf, print, scanOf } from '../support/pdf.ts';
import { chainNamed } from './support/chains.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button, openTab, region } from './support/runs.ts';
import { interceptSocket } from './support/socket.ts';

/** How many dark dots the page has under its mark. */
const inkUnderMark = (sheet: Locator) =>
  sheet.evaluate((figure) => {
    const [canvas, mark] = [figure.querySelector('canvas'), figure.querySelector('mark')];
    if (!canvas || !mark) return 0;
    const scale = canvas.width / canvas.offsetWidth;
    const [x, y, width, height] = [mark.offsetLeft, mark.offsetTop, mark.offsetWidth, mark.offsetHeight].map(
      (length) => length * scale,
    );
    return canvas
      .getContext('2d')!
      .getImageData(x, y, width, height)
      .data.filter((value) => value < 100).length;
  });

test('a past run’s PDF is paged through, searched and marked after the original is gone', async ({
  page,
  library,
}) => {
  const pages = Array.from({ length: 400 }, (_, at) => ({
    draws:
      print(40, 60, `Sheet number ${at + 1}`) + print(200, 240, at % 150 === 149 ? 'Penalty: 4,150' : ''),
  }));
  const script = '/OpenAction << /S /JavaScript /JS (app.alert(1)) >>';
  const path = await library.write(
    'report.pdf',
    pdfOf([...pages, { picture: scanOf(['The deposit is 7300 euros.']) }], script),
  );
  await library.cli('run', await library.addChain(chainNamed('Reader', { files: ['report.pdf'] })));
  await rm(path);
  await visit(page, '/runs');
  await page.getByRole('row').getByText('Reader').click();
  await openTab(page, 'Inputs');
  await button(page, 'Read').click();
  const sheet = (number: number) => page.getByRole('figure', { name: `Page ${number}`, exact: true });
  const number = page.getByRole('textbox', { name: 'Page' });
  await expect(sheet(1)).toContainText('Sheet number 1');

  await number.fill('200');
  await number.press('Enter');
  await expect(sheet(200).getByText('Sheet number 200')).toBeInViewport();
  expect(await page.getByRole('figure').count()).toBeLessThan(8);

  const search = page.getByRole('searchbox', { name: 'Find in the document' });
  await search.fill('penalty: 4,150');
  await expect(page.getByText('2 of 2')).toBeVisible();
  await expect(sheet(300).locator('mark')).toBeInViewport();
  await expect.poll(() => inkUnderMark(sheet(300))).toBeGreaterThan(100);
  await expectAccessible(page, 'viewer-pages');
  // The unseen text, which is what gets selected, lies where the mark does at any zoom.
  await button(page, 'Zoom in').click();
  const corner = async (element: Locator) => (await element.boundingBox()) ?? { x: NaN, y: NaN };
  await expect(async () => {
    const [words, mark] = [
      await corner(sheet(300).getByText('Penalty')),
      await corner(sheet(300).locator('mark')),
    ];
    expect(Math.hypot(words.x - mark.x, words.y - mark.y)).toBeLessThan(8);
  }).toPass();
  await search.press('Enter');
  await expect(number).toHaveValue('150');

  await page.getByText('What the model gets').click();
  const text = region(page, 'What the model gets');
  await expect(text.locator('mark')).toHaveText('Penalty: 4,150');
  await expect(text.getByText('--- page 150 ---')).toBeInViewport();
  await search.fill('7300');
  await expect(text.getByText('Recognised from a scan')).toBeInViewport();
  await expectAccessible(page, 'viewer-text');

  await page.getByText('Pages', { exact: true }).click();
  await expect(sheet(401)).toContainText('Recognised from a scan');
  await expect.poll(() => inkUnderMark(sheet(401))).toBeGreaterThan(100);
});

test('a PDF that is closed while it opens leaves nothing behind, and opens the next time', async ({
  page,
  library,
}) => {
  test.skip(test.info().project.name === 'electron', 'The desktop window has no socket');
  const files = { 'report.pdf': pdfOf([{ draws: print(40, 60, 'Sheet number 1') }]) };
  const id = await library.addChain(chainNamed('Reader', { files: ['report.pdf'] }), files);
  const bytes = (await interceptSocket(page)).withhold('viewer/bytes');
  await visit(page, `/library?chain=${id}`);
  await button(page, 'Text of report.pdf').click();
  await page.getByText('Pages', { exact: true }).click();
  await bytes.asked;
  expect(page.workers()).toHaveLength(1);
  await page.keyboard.press('Escape');
  await expect.poll(() => page.workers()).toHaveLength(0);

  bytes.end();
  await button(page, 'Text of report.pdf').click();
  await page.getByText('Pages', { exact: true }).click();
  await expect(page.getByRole('figure', { name: 'Page 1' })).toContainText('Sheet number 1');
  await page.keyboard.press('Escape');
  await expect.poll(() => page.workers()).toHaveLength(0);
});

test('a long text is shown to its end', async ({ page, library }) => {
  const ledger = Array.from({ length: 40_000 }, (_, row) => `Строка ${row}; счёт`).join('\n');
  await visit(
    page,
    `/library?chain=${await library.addChain(chainNamed('Ledger', { files: ['a.csv'] }), { 'a.csv': ledger })}`,
  );
  await button(page, 'Text of a.csv').click();
  const text = region(page, 'What the model gets');
  await expect(text).toContainText('Строка 0;');
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.type('39999; СЧЕТ');
  await expect(text.locator('mark')).toBeInViewport();
  await expect(text).not.toContainText('Строка 0;');
  await page.keyboard.type('x');
  await expect(page.getByText('Not found')).toBeVisible();
  await expect(text.locator('mark')).toHaveCount(0);
});
