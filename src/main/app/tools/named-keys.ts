// Keys that a chain names, as a decision does with `api_key_env`.
import { RepriseError } from '../../messages/errors/index.ts';
import { finding } from '../../messages/findings/index.ts';
import type { App } from '../app.ts';
import { environmentKey, forgetKey, keepKey, locateKey, type KeyPlace, type KeySlot } from '../keys.ts';
import { checkedKey } from '../models/keys.ts';

const slotOf = (name: string): KeySlot => ({ account: `named:${name}`, variable: null, isStored: true });

/** The variable of that name, else the key saved under it. */
export async function findNamedKey(app: App, name: string): Promise<string | undefined> {
  const saved = async (): Promise<string | undefined> => locateKey(app, slotOf(name)).read();
  return (await environmentKey(app, name).read()) ?? saved().catch(() => undefined);
}

export async function requireNamedKey(app: App, name: string): Promise<string> {
  const key = await findNamedKey(app, name);
  if (!key) throw new RepriseError(finding('decision-key-absent', { variable: name }));
  return checkedKey(key);
}

/** Null forgets the key. */
export async function setNamedKey(
  app: App,
  { name, key, keyPlace = 'store' }: { name: string; key: string | null; keyPlace?: KeyPlace },
): Promise<void> {
  if (!/^[A-Za-z_]\w*$/.test(name)) throw new RepriseError('key-variable-invalid');
  const slot = slotOf(name);
  if (key === null) await forgetKey(app, { ...slot, isStored: !app.keysInMemory.has(slot.account) });
  else
    await keepKey(app, slot, checkedKey(key), keyPlace).catch(() => {
      throw new RepriseError('search-key-not-stored', { variable: name });
    });
  app.changes.publish('settings');
}
