// A key goes only to the address that it was saved or given for.
import type { Connection } from '../../adapters/model/http.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { environmentKey, locateKey, type KeySlot, type KeySource, type LocatedKey } from '../keys.ts';
import { endpointAt, type Endpoint } from './endpoints.ts';
import type { ResolvedModel } from './resolve.ts';

export function keySlotOf({ id, baseUrl, keyVariable, hasStoredKey }: Endpoint): KeySlot {
  return { account: `${baseUrl} ${id}`, variable: keyVariable, isStored: hasStoredKey };
}

export function checkedKey(given: string): string {
  const key = given.trim();
  if (!/^[\x20-\x7e]+$/.test(key)) throw new RepriseError('key-invalid');
  return key;
}

/** An endpoint that is chosen by name has its own key first. An address that is given has OPENAI_API_KEY first. */
function keyFor(app: App, resolved: ResolvedModel): LocatedKey {
  const endpoint = endpointAt(app, resolved.baseUrl, resolved.endpoint);
  const shared = environmentKey(app, resolved.takesEnvironmentKey ? 'OPENAI_API_KEY' : null);
  if (!endpoint || (shared.source !== 'none' && !resolved.endpoint)) return shared;
  const own = locateKey(app, keySlotOf(endpoint));
  return own.source === 'none' ? shared : own;
}

export function keySourceOf(app: App, resolved: ResolvedModel): KeySource {
  return keyFor(app, resolved).source;
}

export async function connectionTo(app: App, resolved: ResolvedModel): Promise<Connection> {
  const { baseUrl } = resolved;
  const endpoint = endpointAt(app, baseUrl, resolved.endpoint);
  const key = await keyFor(app, resolved).read();
  return { baseUrl, key: key && checkedKey(key), caFile: endpoint?.caFile ?? undefined, env: app.env };
}
