/** One spelling for each model server's address. One with a password has none, because addresses are stored and shown. */
export function spellBaseUrl(text: string): string | undefined {
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  return url.origin + url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '') + url.search;
}
