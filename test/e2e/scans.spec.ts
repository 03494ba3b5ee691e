import { existsSync } from 'node:fs';
import { pdfOf, russianData, scanOf } from '../support/pdf.ts';
import { chainNamed } from './support/chains.ts';
import { choose } from './support/files.ts';
import { expect, expectAccessible, test, visit } from './support/fixture.ts';
import { button } from './support/runs.ts';

const chain = chainNamed('Lease', { files: ['lease.pdf'] });
const slowly = { timeout: 90_000 };

test('a scan waits to be asked, shows its progress, can be cancelled, and reaches the model', async ({
  page,
  library,
  model,
}) => {
  test.slow();
  const picture = scanOf(['Notice of the rent review', 'The yearly rent becomes $43,650 in March.']);
  const id = await library.addChain(chain, {
    'lease.pdf': pdfOf(Array.from({ length: 12 }, () => ({ picture }))),
  });
  const progress = page.getByRole('progressbar', { name: 'Recognising “lease.pdf”' });
  await visit(page, `/preflight/${id}`);
  await expect(page.getByText('will be recognised before a run uses it: 1–12')).toBeVisible();
  await expect(progress).toBeHidden();

  await button(page, 'Recognise now').click();
  await expect(progress).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(progress).toBeHidden();

  await button(page, 'Recognise now').click();
  await expect(progress).toBeVisible();
  await page.reload();
  await expect(page.getByText('Pages recognised from a picture (OCR): 1–12')).toBeVisible(slowly);
  await button(page, 'Run').click();
  await expect.poll(() => model.requests[0]?.text).toContain('$43,650');
});

test('a scan in another language is refused until its language is added in the settings', async ({
  page,
  library,
}, { project }) => {
  test.skip(
    project.name === 'electron' || !existsSync(russianData),
    'It needs a browser and tesseract-ocr-rus',
  );
  test.slow();
  const picture = scanOf(['Договор аренды помещения', 'Жильцы ежемесячно платят за жильё и воду.']);
  const id = await library.addChain(chain, { 'lease.pdf': pdfOf([{ picture }]) });
  await visit(page, `/preflight/${id}`);
  await button(page, 'Recognise now').click();
  await expect(page.getByText('no text could be recognised')).toBeVisible(slowly);
  await expect(button(page, 'Download Russian (4 MB)')).toBeVisible();
  await expectAccessible(page, 'scan-unreadable');

  await visit(page, '/settings?section=scans');
  await expectAccessible(page, 'scan-languages');
  await choose(page, button(page, 'Add from a file'), russianData);
  await expect(button(page, 'Remove')).toBeVisible(slowly);
  await page.goBack();
  await button(page, 'Recognise now').click();
  await expect(page.getByText('Pages recognised from a picture (OCR): 1.')).toBeVisible(slowly);
});
