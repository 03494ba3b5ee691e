import type { Locator, Page } from '@playwright/test';

/** Drags files with this content onto an element, and lets go. */
export async function drop(target: Locator, files: Record<string, string>): Promise<void> {
  await target.evaluate((element, contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(contents)) dataTransfer.items.add(new File([text], name));
    for (const type of ['dragover', 'drop'])
      element.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

/** Presses something that opens a browser's file chooser, and chooses. The desktop's own dialog is out of Playwright's reach. */
export async function choose(page: Page, opener: Locator, paths: string | string[]): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), opener.click()]);
  await chooser.setFiles(paths);
}

/** Presses something that saves a file in a browser, and gives the path of what was saved. */
export async function download(page: Page, opener: Locator, folder: string): Promise<string> {
  const [saved] = await Promise.all([page.waitForEvent('download'), opener.click()]);
  const path = `${folder}/${saved.suggestedFilename()}`;
  await saved.saveAs(path);
  return path;
}
