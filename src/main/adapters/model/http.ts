import { readFileSync } from 'node:fs';
import { messageOf, RepriseError } from '../../messages/errors/index.ts';
import type { Environment } from '../environment.ts';

/** How to reach one model server. */
export interface Connection {
  baseUrl: string;
  key: string | undefined;
  /** Certificates to trust besides Node's and the system's. */
  caFile?: string;
  /** For the proxy variables. */
  env: Environment;
}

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
