// Where keys are kept, those of model servers and of search providers alike. None is ever written to the library.
import { deleteStoredKey, readStoredKey, storeKey } from '../adapters/keys/key-store.ts';
import type { App } from './app.ts';

export const keyPlaces = ['store', 'memory'] as const;
export type KeyPlace = (typeof keyPlaces)[number];
export type KeySource = KeyPlace | 'environment' | 'none';

export interface KeySlot {
  account: string;
  /** The environment variable that may hold it. */
  variable: string | null;
  /** Whether the system's store is known to hold it. Reading the store may ask the user to unlock it. */
  isStored: boolean;
}

export async function keepKey(app: App, { account }: KeySlot, key: string, place: KeyPlace): Promise<void> {
  if (place === 'memory') return void app.keysInMemory.set(account, key);
  await storeKey(account, key);
  app.keysInMemory.delete(account);
}

export async function forgetKey(app: App, { account, isStored }: KeySlot): Promise<void> {
  app.keysInMemory.delete(account);
  if (isStored) await deleteStoredKey(account);
}

/** Memory, then the store, then the environment. The store is not opened until `read` is called. */
export function locateKey(app: App, { account, variable, isStored }: KeySlot): LocatedKey {
  const inMemory = app.keysInMemory.get(account);
  if (inMemory) return { source: 'memory', read: () => inMemory };
  if (isStored) return { source: 'store', read: () => readStoredKey(account) };
  return environmentKey(app, variable);
}

export interface LocatedKey {
  source: KeySource;
  read(): Promise<string | undefined> | string | undefined;
}

export function environmentKey(app: App, variable: string | null): LocatedKey {
  const key = (variable && app.env[variable]?.trim()) || undefined;
  return { source: key ? 'environment' : 'none', read: () => key };
}
