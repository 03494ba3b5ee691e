import type { Page } from '@playwright/test';
import { expect, visit } from './fixture.ts';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const openTab = (page: Page, name: string) => page.getByRole('tab', { name }).click();

/** Opens the chain, presses Run and waits for the run's screen. */
export async function startRun(page: Page, chainId: string): Promise<void> {
  await visit(page, `/library?chain=${chainId}`);
  await page.getByRole('article').getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page).toHaveURL(/#\/run\//);
}

export async function openStep(page: Page, title: string): Promise<void> {
  await openTab(page, 'Steps');
  await page.getByRole('grid', { name: 'Steps' }).getByText(title, { exact: true }).click();
}

/** A reply that the model streams as far as `start`, and ends when `finish` is called. */
export function heldReply(start: string, rest: string) {
  const { promise, resolve: finish } = Promise.withResolvers<void>();
  async function* stream() {
    yield start;
    await promise;
    yield rest;
  }
  return { reply: () => ({ stream: stream() }), finish: () => finish() };
}
