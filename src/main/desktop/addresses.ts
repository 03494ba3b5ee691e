export const scheme = 'app';
const host = 'reprise';
export const startPage = `${scheme}://${host}/`;

/** The `origin` of any custom scheme is the text "null", so protocol and host are compared instead. */
export function isOwnPage(address: string | undefined): boolean {
  const url = URL.parse(address ?? '');
  return url?.protocol === `${scheme}:` && url.host === host;
}

/** Whether a link may be handed to the system. Other schemes can start programs. */
export function isSafeLink(address: string): boolean {
  return ['https:', 'http:', 'mailto:'].includes(URL.parse(address)?.protocol ?? '');
}
