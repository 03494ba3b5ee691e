// The system's key store: the Keychain, the Credential Manager or the Secret Service. A key is filed under the base
// URL that it was saved for, so it cannot follow an endpoint to another address.
import type { AsyncEntry } from '@napi-rs/keyring';
import { messageOf, RepriseError } from '../../messages/errors/index.ts';

const service = 'Reprise';
/** Long enough for the user to unlock the store when the system asks. */
const waitMs = 60_000;
const longestOnWindows = 1280;

async function withEntry<Value>(
  account: string,
  work: (entry: AsyncEntry, signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  try {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    // Left to itself, Linux falls back to the kernel's store, which forgets at the next restart.
    const entry = new AsyncEntry(service, account, { linux: { store: 'secret-service' } });
    return await work(entry, AbortSignal.timeout(waitMs));
  } catch (error) {
    throw new RepriseError('key-store-unavailable', { reason: messageOf(error).split('\n')[0] ?? '' });
  }
}

export async function readStoredKey(account: string): Promise<string | undefined> {
  return (await withEntry(account, (entry, signal) => entry.getPassword(signal))) ?? undefined;
}

export async function storeKey(account: string, key: string, platform = process.platform): Promise<void> {
  if (platform === 'win32' && key.length > longestOnWindows)
    throw new RepriseError('key-too-long', { length: key.length, most: longestOnWindows });
  return withEntry(account, (entry, signal) => entry.setPassword(key, signal));
}

export async function deleteStoredKey(account: string): Promise<void> {
  await withEntry(account, (entry, signal) => entry.deleteCredential(signal));
}

/** Why there is no key store, or undefined if there is one. */
export async function keyStoreFault(): Promise<string | undefined> {
  try {
    await readStoredKey('availability');
    return undefined;
  } catch (error) {
    return error instanceof RepriseError ? String(error.params.reason) : messageOf(error);
  }
}
