import type { JsonObject } from '../../../chain/json.ts';
import { stringifyJson } from '../../../chain/json-text.ts';
import { pythonText, resultText, strip } from '../../../engine/python/text.ts';
import { RepriseError } from '../../../messages/errors/index.ts';
import type { Web, WebResponse } from '../../web/index.ts';
import { clip, objectOf, requiredText } from './arguments.ts';

interface HttpToolMeans {
  web: Web;
  maxLength: number;
  signal: AbortSignal;
}

/** Enough for the most text that can be asked for, even under much markup. */
const maxBytes = 8 * 1024 * 1024;

export const withScheme = (address: string): string =>
  /^https?:\/\//i.test(address) ? address : `https://${address}`;

function parseAddress(address: string): URL {
  const url = URL.parse(address);
  if (!url) throw new RepriseError('address-invalid', { address });
  return url;
}

function decode({ bytes, contentType }: WebResponse): string {
  const declared = contentType.includes('html') ? bytes.toString('latin1', 0, 2048) : '';
  const charset = /charset=["']?([\w-]+)/i.exec(`${contentType} ${declared}`)?.[1];
  try {
    return new TextDecoder(charset).decode(bytes);
  } catch {
    return bytes.toString();
  }
}

const breaksLine = /^(p|div|br|li|tr|h[1-6]|title|section|article|header|footer|blockquote|pre|ul|ol|table)$/;

async function htmlText(html: string): Promise<string> {
  const { Parser } = await import('htmlparser2');
  let text = '';
  let isHidden = false;
  new Parser({
    onopentagname: (name) => void (isHidden = name === 'script' || name === 'style'),
    ontext: (piece) => void (text += isHidden ? '' : piece),
    onclosetag(name) {
      isHidden = false;
      if (breaksLine.test(name)) text += '\n';
      else if (name === 'td' || name === 'th') text += ' ';
    },
  }).end(html);
  return text
    .replace(/[^\S\n]+/g, ' ')
    .replace(/ ?\n ?/g, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

export async function fetchUrl(args: JsonObject, { web, maxLength, signal }: HttpToolMeans): Promise<string> {
  const address = withScheme(requiredText(args, 'url'));
  const response = await web({ url: parseAddress(address), maxBytes, signal });
  if (response.status >= 400) throw new RepriseError('host-answered', { address, status: response.status });
  const body = decode(response);
  const isHtml = /html/i.test(response.contentType) || /^\s*<(!doctype html|html)/i.test(body);
  return clip(isHtml ? await htmlText(body) : strip(body), maxLength);
}

export async function httpRequest(
  args: JsonObject,
  { web, maxLength, signal }: HttpToolMeans,
): Promise<string> {
  const address = withScheme(requiredText(args, 'url'));
  const method = strip(pythonText(args.method ?? '')).toUpperCase() || 'GET';
  const url = parseAddress(address);
  for (const [name, value] of Object.entries(objectOf(args.params) ?? {}))
    for (const item of [value].flat()) url.searchParams.append(name, resultText(item ?? ''));

  const json = objectOf(args.json_body);
  const given = Object.entries(objectOf(args.headers) ?? {}).map(([name, value]) => [
    name.toLowerCase(),
    resultText(value),
  ]);
  const headers = {
    ...(json && { 'content-type': 'application/json' }),
    ...(Object.fromEntries(given) as object),
  };
  const body = (json ? stringifyJson(json) : resultText(args.data ?? '')) || undefined;

  const response = await web({ url, method, headers, body, maxBytes, signal });
  const head = `HTTP ${response.status} ${method} ${address}\ncontent-type: ${response.contentType}`;
  return strip(`${head}\n\n${clip(strip(decode(response)), maxLength)}`);
}
