import { randomBytes } from 'node:crypto';

/** Sixteen hex digits: short enough to type, and never mistaken for a flag or a path. */
export function newId(): string {
  return randomBytes(8).toString('hex');
}
