// A page packed like a mail (MHTML). It is what Confluence and many web programs export as `.doc`.
import { asBuffer, damaged } from './extraction.ts';

const htmlPart = /^content-type:\s*text\/html/im;

export function isWebArchive(head: string): boolean {
  const [headers = ''] = head.split(/\r?\n\r?\n/, 1);
  return /^mime-version:/im.test(headers) && /^content-type:\s*multipart\/related/im.test(headers);
}

function decodeBody(body: string, headers: string): Buffer {
  const transfer = /^content-transfer-encoding:\s*(\S+)/im.exec(headers)?.[1]?.toLowerCase();
  if (transfer !== 'quoted-printable') return Buffer.from(body, transfer === 'base64' ? 'base64' : 'latin1');
  const unquoted = body.replace(/=(?:\r?\n|([\dA-F]{2}))/gi, (_escape, code?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : '',
  );
  return Buffer.from(unquoted, 'latin1');
}

/** Its HTML parts, which for a workbook are its sheets, and the charset that the first declares. */
export function unpackWebArchive(archive: Uint8Array): { bytes: Buffer; charset?: string } {
  const whole = asBuffer(archive).toString('latin1');
  const [, quoted, bare] = /\bboundary=(?:"([^"]+)"|([^\s;]+))/i.exec(whole) ?? [];
  const parts = whole.split(`--${quoted ?? bare}`).slice(1);
  if (!parts.at(-1)?.startsWith('--')) throw damaged();
  const pages = parts.flatMap((part) => {
    const gap = /\r?\n\r?\n/.exec(part);
    const headers = part.slice(0, gap?.index);
    return gap && htmlPart.test(headers) ? { headers, body: part.slice(gap.index + gap[0].length) } : [];
  });
  return {
    bytes: Buffer.concat(pages.map(({ body, headers }) => decodeBody(body, headers))),
    charset: /charset="?([\w-]+)/i.exec(pages[0]?.headers ?? '')?.[1],
  };
}
