// A key goes only to the address that it was saved or given for.
import type { Connection } from '../../adapters/model/http.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { dialectAt } from '../../text/dialects.ts';
import type { App } from '../app.ts';
import { environmentKey, locateKey, type KeySlot, type KeySource, type LocatedKey } from '../keys.ts';
import { endpointAt, type Endpoint, type EndpointExtras } from './endpoints.ts';
import { checkedHeaders, filledHeaders } from './headers.ts';
import type { ResolvedModel } from './resolve.ts';
import { withVendorNeeds } from './vendors.ts';

export function keySlotOf({ id, baseUrl, keyVariable, hasStoredKey }: Endpoint): KeySlot {
  return { account: `${baseUrl} ${id}`, variable: keyVariable, isStored: hasStoredKey };
}

export function checkedKey(given: string): string {
  const key = given.trim();
  if (!/^[\x20-\x7e]+$/.test(key)) throw new RepriseError('key-invalid');
  return key;
}

/** What is being typed into a form, in place of what is saved. Null leaves the saved one out. */
export interface UnsavedAccess extends Pick<EndpointExtras, 'headers' | 'dialect' | 'folder' | 'scope'> {
  key?: string | null;
  keyVariable?: string | null;
  caFile?: string | null;
}

export function checkedVariable(name: string): string {
  if (!/^[A-Z_][A-Z\d_]*$/.test(name)) throw new RepriseError('key-variable-invalid');
  return name;
}

export function checkedFolder(given: string | null | undefined): string {
  const folder = given?.trim() ?? '';
  if (!/^[\w-]+$/.test(folder)) throw new RepriseError('folder-needed');
  return folder;
}

/** An endpoint that is chosen by name has its own key first. An address that is given has OPENAI_API_KEY first. */
function keyFor(app: App, resolved: ResolvedModel, { key, keyVariable }: UnsavedAccess = {}): LocatedKey {
  if (key) return { source: 'memory', read: () => key };
  const endpoint = endpointAt(app, resolved.baseUrl, resolved.endpoint);
  const shared = environmentKey(app, resolved.takesEnvironmentKey ? 'OPENAI_API_KEY' : null);
  if (!keyVariable && shared.source !== 'none' && !resolved.endpoint) return shared;
  const variable =
    keyVariable === undefined ? (endpoint?.keyVariable ?? null) : keyVariable && checkedVariable(keyVariable);
  const own =
    endpoint && key !== null
      ? locateKey(app, { ...keySlotOf(endpoint), variable })
      : environmentKey(app, variable);
  return own.source === 'none' ? shared : own;
}

export function keySourceOf(app: App, resolved: ResolvedModel): KeySource {
  return keyFor(app, resolved).source;
}

export async function connectionTo(
  app: App,
  resolved: ResolvedModel,
  unsaved: UnsavedAccess = {},
): Promise<Connection> {
  const { baseUrl } = resolved;
  const endpoint = endpointAt(app, baseUrl, resolved.endpoint);
  const found = await keyFor(app, resolved, unsaved).read();
  const key = found && checkedKey(found);
  const {
    caFile = endpoint?.caFile,
    headers = endpoint?.headers,
    dialect = endpoint?.dialect,
    folder = endpoint?.folder,
    scope = endpoint?.scope,
  } = unsaved;
  const connection = {
    baseUrl,
    key,
    caFile: caFile || undefined,
    env: app.env,
    dialect: dialectAt(baseUrl) ?? dialect ?? undefined,
    folder: folder ? checkedFolder(folder) : undefined,
    ...filledHeaders(checkedHeaders(headers ?? []), key, app.env),
  };
  return withVendorNeeds(app, connection, scope ?? undefined);
}
