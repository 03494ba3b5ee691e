import { expect, type Page } from '@playwright/test';

export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const stepRows = (page: Page) => page.getByRole('grid', { name: 'Steps' }).getByRole('row');
export const openStep = (page: Page, title: string) => stepRows(page).filter({ hasText: title }).click();

export async function addStep(page: Page, type: string, title: string) {
  await button(page, 'Add a step').click();
  await page.keyboard.type(type);
  await page.keyboard.press('Enter');
  await expect(field(page, 'Title of the step')).toBeFocused();
  await page.keyboard.type(title);
}

export async function save(page: Page) {
  await button(page, 'Save').click();
  await expect(page.getByText('Unsaved', { exact: true })).toBeHidden();
}
