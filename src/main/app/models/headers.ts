// An endpoint's own headers, each a line such as `X-Team: legal`. The library holds only the name of a secret in one:
// `$KEY` for the endpoint's key, or `$NAME` for an environment variable.
import type { Connection } from '../../adapters/model/http.ts';
import type { Environment } from '../../adapters/environment.ts';
import { RepriseError } from '../../messages/errors/index.ts';

const headerLine = /^([\w!#%&'*+.^`|~-]+) *: *([\x20-\x7e]+)$/;
const placeholder = /\$\{?([A-Z_][A-Z\d_]*)\}?/g;
const setByReprise =
  /^(host|connection|content-.*|accept-encoding|transfer-encoding|keep-alive|upgrade|expect)$/;
const namesSecret = /auth(?!or$)|key|token|secret|passw|cookie|credential|signature|jwt/;
const looksSecret = /^(bearer|basic|api-key) |^sk-|^eyJ/i;

function parse(line: string): { name: string; value: string; variables: string[] } {
  const [, name = '', value = ''] = headerLine.exec(line) ?? [];
  const variables = [...value.matchAll(placeholder)].map(([, variable = '']) => variable);
  return { name: name.toLowerCase(), value, variables };
}

/** A faulty line is not quoted, since it may be a key. */
export function checkedHeaders(given: readonly string[]): string[] {
  const lines = given.map((line) => line.trim()).filter(Boolean);
  const parsed = lines.map(parse);
  for (const [index, { name, value, variables }] of parsed.entries()) {
    if (!name || setByReprise.test(name) || parsed.findIndex((other) => other.name === name) < index)
      throw new RepriseError('header-invalid', { number: index + 1 });
    if (variables.length === 0 && (namesSecret.test(name) || looksSecret.test(value)))
      throw new RepriseError('header-secret', { name });
  }
  return lines;
}

export const variablesIn = (lines: readonly string[]): string[] =>
  lines.flatMap((line) => parse(line).variables).filter((variable) => variable !== 'KEY');

/** A key that has its place in a header is not sent as a bearer too. */
export function filledHeaders(
  lines: readonly string[],
  key: string | undefined,
  env: Environment,
): Required<Pick<Connection, 'headers' | 'secrets'>> {
  const parsed = lines.map(parse);
  const secrets: string[] = [];
  const entries = parsed.map(({ name, value }) => [
    name,
    value.replace(placeholder, (written, variable: string) => {
      const secret = (variable === 'KEY' ? key : env[variable]?.trim()) ?? '';
      if (!/^[\x20-\x7e]+$/.test(secret))
        throw new RepriseError('header-unfilled', { name, variable: written });
      secrets.push(secret);
      return secret;
    }),
  ]);
  const placesKey = parsed.some(({ variables }) => variables.includes('KEY'));
  return { headers: { ...(placesKey && { authorization: null }), ...Object.fromEntries(entries) }, secrets };
}
