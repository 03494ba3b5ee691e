// Any web page that the user opens can reach loopback, and so can the machine's other users.
import { randomBytes, timingSafeEqual } from 'node:crypto';

export interface Secret {
  value: string;
  matches(given: string | null | undefined): boolean;
}

export function createSecret(): Secret {
  const value = randomBytes(24).toString('base64url');
  return {
    value,
    matches: (given) =>
      Buffer.byteLength(given ?? '') === value.length &&
      timingSafeEqual(Buffer.from(given ?? ''), Buffer.from(value)),
  };
}

/** A foreign Host is a rebound domain name; a foreign Origin is another site's script. */
export function isOwnSite({ host, origin }: { host?: string; origin?: string }, port: number): boolean {
  const isOwnHost = host === `127.0.0.1:${port}` || host === `localhost:${port}`;
  return isOwnHost && (origin === undefined || origin === `http://${host}`);
}
