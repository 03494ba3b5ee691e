// Follows the guide through the app, and takes each page's picture on the way.
import { expect, type Page } from '@playwright/test';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Language } from '../../src/main/messages/wording.ts';
import { resources } from '../../src/renderer/locales/resources.ts';
import { button, field } from '../../test/e2e/support/editor.ts';
import { choose } from '../../test/e2e/support/files.ts';
import { root } from '../../test/e2e/support/hosts.ts';
import { leaseFile, longDocument, misreadRow, samples, writeLeases } from './samples.ts';

export interface Tour {
  page: Page;
  language: Language;
  /** Where the user's documents lie. */
  folder: string;
  /** Runs a command on the app's library, and gives its JSON. */
  command: <Result>(...args: string[]) => Promise<Result>;
}

const visit = (page: Page, place: string) => page.goto(new URL(`#${place}`, page.url()).href);

/** A text of the app, with its parameters filled in. */
const filled = (text: string, ...values: (string | number)[]): string =>
  text.replaceAll(/\{\{.*?\}\}/g, () => String(values.shift()));

async function capture({ page, language }: Tour, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await expect(page.locator('[data-loading]')).toHaveCount(0, { timeout: 30_000 });
  await page.screenshot({ path: join(root, 'docs', 'images', language, `${name}.png`) });
}

async function checkAnAnswer(tour: Tour): Promise<void> {
  const { page, language, command } = tour;
  const { example, rent } = samples[language];
  const run = await command<{ reprise: { id: string } }>('run', join(root, 'examples', `${example}.json`));
  await visit(page, `/run/${run.reprise.id}`);
  await page.getByRole('link', { name: rent }).click();
  await page.getByRole('complementary').locator('mark').first().waitFor();
  await capture(tour, 'answer');
}

async function makeAChain(tour: Tour): Promise<string> {
  const { page, language, folder } = tour;
  const sample = samples[language];
  const { editor, steps, common } = resources[language];
  await writeLeases(folder, sample);
  await visit(page, '/editor');
  await field(page, editor.chain.name).fill(sample.chain);
  await field(page, editor.chain.task).fill(sample.task);
  await choose(page, button(page, editor.chain.attach), join(folder, leaseFile(sample, 1)));
  await button(page, editor.steps.add).click();
  await page.keyboard.type(steps.types.structured_output.name);
  await page.keyboard.press('Enter');
  await field(page, editor.form.title).fill(sample.step);
  const labelOf = (text: string, number: number) => filled(text, filled(editor.shape.field, number));
  for (const [index, name] of sample.fields.entries()) {
    await button(page, filled(editor.form.addTo, steps.keys.output_schema)).click();
    await field(page, labelOf(editor.form.nameOf, index + 1)).fill(name);
    await page.keyboard.press('Tab');
  }
  await field(page, labelOf(editor.shape.kindOf, 2)).selectOption('number');
  await field(page, labelOf(editor.shape.descriptionOf, 2)).fill(sample.rentHint);
  await page.getByText(editor.problems.none).waitFor({ state: 'attached' });
  await capture(tour, 'editor');
  await button(page, common.save).click();
  await page.waitForURL(/#\/editor\/\w+/);
  return (await tour.command<{ id: string }>('show', sample.chain)).id;
}

async function offerALongDocument(tour: Tour, chain: string): Promise<void> {
  const { page, language, folder } = tour;
  const { library, reading } = resources[language];
  const path = join(folder, '..', samples[language].longFile);
  await writeFile(path, longDocument());
  await visit(page, `/preflight/${chain}`);
  await choose(page, page.getByText(library.files.swap, { exact: true }), path);
  await page.getByText(reading.offers.passages).first().waitFor();
  await capture(tour, 'long-document');
}

/** Gives the runs whose answers are right. */
async function fillATable(tour: Tour, chain: string): Promise<string[]> {
  const { page, language, folder, command } = tour;
  const sampleFile = leaseFile(samples[language], 1);
  const { id, items } = await command<{ id: string; items: { run_id: string }[] }>(
    'batch',
    chain,
    `--folder=${folder}`,
    `--as=${sampleFile}`,
  );
  await visit(page, `/batches/${id}`);
  // Takes the editor's toast away.
  await page.reload();
  await page.getByText(resources[language].runs.batch.unsourced).first().waitFor({ state: 'attached' });
  await capture(tour, 'table');
  return items.map(({ run_id }) => run_id).toSpliced(misreadRow, 1);
}

async function catchAWorseEdit(tour: Tour, chain: string, rightRuns: string[]): Promise<void> {
  const { page, language, command } = tour;
  const { common, editor, examples, steps } = resources[language];
  const { step, worseInstruction } = samples[language];
  for (const run of rightRuns.slice(0, 5)) await command('examples', 'add', chain, '--run', run);
  await command('test', chain);

  await visit(page, `/editor/${chain}`);
  await page.getByRole('row').filter({ hasText: step }).click();
  await field(page, steps.keys.instruction).fill(worseInstruction);
  await button(page, common.save).click();
  await page.getByText(editor.unsaved, { exact: true }).waitFor({ state: 'hidden' });

  await visit(page, `/library?chain=${chain}&tab=examples`);
  await button(page, examples.test.start).click();
  await page.getByRole('dialog').getByRole('button', { name: examples.test.start }).click();
  await page
    .getByText(filled(examples.test.score, 3, 5))
    .first()
    .waitFor();
  await page.reload();
  await page.getByText(filled(examples.test.worse, 2)).first().waitFor();
  await capture(tour, 'test');
}

export async function takeTour(tour: Tour): Promise<void> {
  await checkAnAnswer(tour);
  const chain = await makeAChain(tour);
  await catchAWorseEdit(tour, chain, await fillATable(tour, chain));
  await offerALongDocument(tour, chain);
}
