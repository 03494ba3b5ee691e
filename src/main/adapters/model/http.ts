import { readFileSync } from 'node:fs';
import { messageOf, RepriseError } from '../../messages/errors/index.ts';
import type { Dialect } from '../../text/dialects.ts';
import type { Environment } from '../environment.ts';

/** Short-lived tokens that are sent in place of the key. */
export interface TokenSource {
  /** A token that has been refused is not given again. */
  get(refused?: string): Promise<string>;
  /** The latest ones, for masking. */
  issued: readonly string[];
}

/** How to reach one model server. */
export interface Connection {
  baseUrl: string;
  key: string | undefined;
  /** Certificates to trust besides Node's and the system's. */
  caFile?: string;
  /** For the proxy variables. */
  env: Environment;
  dialect?: Dialect;
  /** The Yandex Cloud folder, which is a part of each model's name. */
  folder?: string;
  /** Sent with every request. Null leaves one of the usual headers out. */
  headers?: Record<string, string | null>;
  /** What the headers hold that may not be shown or stored. */
  secrets?: readonly string[];
  tokens?: TokenSource;
}

export const secretsOf = ({ key, secrets = [], tokens }: Connection): string[] => [
  ...(key ? [key] : []),
  ...secrets,
  ...(tokens?.issued ?? []),
];

export function readCaFile(path: string): string {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    throw new RepriseError('ca-file-unreadable', { path, reason: messageOf(error) });
  }
  if (!text.includes('-----BEGIN CERTIFICATE-----')) throw new RepriseError('ca-file-invalid', { path });
  return text;
}
