const longestStem = 80;

/** A name for a download that every file system takes. */
export function safeFileName(stem: string, extension: string): string {
  const plain = stem.replace(/[\p{Cc}<>:"/\\|?*\s]+/gu, ' ').replace(/^[. ]+/, '');
  return `${Array.from(plain).slice(0, longestStem).join('').trim() || 'untitled'}.${extension}`;
}
