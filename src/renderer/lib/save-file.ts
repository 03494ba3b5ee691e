/** Hands content to the user as a file: a download in a browser, a save dialog on the desktop. */
export function saveFile(name: string, content: Blob | string): void {
  // An opaque type, so that a browser saves the content and never shows it as a page of ours.
  const url = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  const download = name.replace(/[\\/:*?"<>|]/g, '-');
  Object.assign(document.createElement('a'), { href: url, download }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
