import { findChromium, launchChromium, windowSize } from '../test/e2e/support/hosts.ts';
import { medianOf } from './figures.ts';

/** From navigation, with an empty cache, until the first chain is drawn. Undefined without Chromium. */
export async function timeToLibraryScreen(url: string): Promise<number | undefined> {
  const path = findChromium();
  if (!path) return undefined;
  await using browser = await launchChromium(path);
  return await medianOf(5, async () => {
    await using page = await browser.newPage({ viewport: windowSize });
    await page.goto(url, { waitUntil: 'commit' });
    const drawnAt = await page.waitForFunction(
      () => document.querySelector('[role=row]')?.textContent.includes('Review') && performance.now(),
    );
    return Number(await drawnAt.jsonValue());
  });
}
