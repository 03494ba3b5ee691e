import { join, resolve } from 'node:path';
import { z } from 'zod';
import { readCaFile } from '../../adapters/model/http.ts';
import { createProcesses, withoutKeys, type Processes } from '../../adapters/processes/index.ts';
import { searchProviders, type SearchProviderName } from '../../adapters/tools/built-in/search-providers.ts';
import type { SearchAccount } from '../../adapters/tools/built-in/search.ts';
import { dictionary } from '../../chain/fields.ts';
import { defineSetting, readSetting, updateSetting } from '../../library/settings.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { finding } from '../../messages/findings/index.ts';
import { spellBaseUrl } from '../../text/base-url.ts';
import type { App } from '../app.ts';
import { forgetKey, keepKey, locateKey, type KeyPlace, type KeySlot } from '../keys.ts';
import { keyVariables } from '../models/endpoints.ts';

export const searchProviderNames = Object.keys(searchProviders) as SearchProviderName[];

const toolSettingsSchema = z.object({
  /** Null is the first Python that is installed. */
  python: z.string().min(1).nullable(),
  searchProvider: z.enum(searchProviderNames).nullable(),
  /** Of the user's SearXNG server. */
  searchAddress: z.string().nullable(),
  searchHits: z.int().min(1).max(20),
  /** Where the text of a page, a response or a program's output is cut. */
  maxTextLength: z.int().min(200).max(200_000),
  pythonSeconds: z.int().min(5).max(600),
  /** `run_python` uses the built-in sandbox instead of a container. */
  sandboxedPython: z.boolean(),
  /** `run_python` uses the user's Python instead of a container. */
  unsandboxedPython: z.boolean(),
  /** A PEM file of authorities to trust for MCP servers and whatever else a chain contacts. */
  caFile: z.string().min(1).nullable(),
});

export type ToolSettings = z.output<typeof toolSettingsSchema>;

export const toolSettingsChange = toolSettingsSchema.partial();

const defaults: ToolSettings = {
  python: null,
  searchProvider: null,
  searchAddress: null,
  searchHits: 5,
  maxTextLength: 4000,
  pythonSeconds: 60,
  sandboxedPython: false,
  unsandboxedPython: false,
  caFile: null,
};

const toolSettings = defineSetting('tools', toolSettingsChange, {});
export const toolFilesSetting = defineSetting('tool-files', z.array(z.string()), []);
/** For one chain: the tool to use in place of each missing one. */
export const standInsSetting = defineSetting('tool-stand-ins', dictionary(z.string()), {});

export const skillDownloads = (app: App): string => join(app.home, 'skills');

export const readToolSettings = (app: App): ToolSettings => ({
  ...defaults,
  ...readSetting(app.library, toolSettings),
});

/** The address that searches go to, if the provider is the user's own server. */
export const searchServerOf = ({ searchProvider, searchAddress }: ToolSettings): string | null =>
  searchProvider && !searchProviders[searchProvider].keyVariable ? searchAddress : null;

/** An address that was copied from the browser may end in a query. */
function checkedSearchAddress(text: string): string {
  const address = spellBaseUrl(text)?.replace(/\?.*/, '');
  if (!address) throw new RepriseError('search-address-invalid');
  return address;
}

export function changeToolSettings(app: App, change: Readonly<Record<string, unknown>>): void {
  const given = toolSettingsChange.safeParse(
    Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined)),
  );
  if (!given.success) {
    const faults = given.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
    throw new RepriseError('tool-setting-invalid', { faults: faults.join('; ') });
  }
  const { searchAddress, caFile } = given.data;
  if (caFile) readCaFile(caFile);
  const checked = {
    ...given.data,
    // Each takes the other's place, and the safer wins.
    ...(given.data.unsandboxedPython && { sandboxedPython: false }),
    ...(given.data.sandboxedPython && { sandboxedPython: true, unsandboxedPython: false }),
    ...(searchAddress && { searchAddress: checkedSearchAddress(searchAddress) }),
    ...(caFile && { caFile: resolve(caFile) }),
  };
  updateSetting(app.library, toolSettings, (current) => ({ ...current, ...checked }));
  app.changes.publish('settings');
}

/** The means to find and start programs, none of which inherits a key. */
export function openProcesses(app: App): Processes {
  const searchVariables = Object.values(searchProviders).flatMap(({ keyVariable }) => keyVariable ?? []);
  return createProcesses({
    env: withoutKeys(app.env, [...keyVariables(app), ...searchVariables]),
    python: readToolSettings(app).python,
  });
}

/** For a host that starts a browser, which takes this process's own environment. `app.env` must be a copy of it. */
export function dropKeysFromProcess(app: App): void {
  const { env } = openProcesses(app);
  for (const name of Object.keys(app.env)) if (!(name in env)) delete process.env[name];
}

function keySlotOf(provider: SearchProviderName, isStored: boolean): KeySlot {
  return { account: `search:${provider}`, variable: searchProviders[provider].keyVariable, isStored };
}

/** Null forgets the key. With `keyPlace: 'memory'` it lasts until the app closes, for systems with no key store. */
export async function setSearchKey(
  app: App,
  {
    provider,
    key,
    keyPlace = 'store',
  }: { provider: SearchProviderName; key: string | null; keyPlace?: KeyPlace },
): Promise<void> {
  const { keyVariable: variable } = searchProviders[provider];
  if (!variable) throw new RepriseError('search-needs-no-key', { provider });
  const slot = keySlotOf(provider, locateKey(app, keySlotOf(provider, false)).source !== 'memory');
  if (!key) await forgetKey(app, slot);
  else
    await keepKey(app, slot, key, keyPlace).catch(() => {
      throw new RepriseError('search-key-not-stored', { variable });
    });
  app.changes.publish('settings');
}

/** Nothing records whether the store holds a search key, so it is opened only as a last resort. */
export async function findSearchKey(app: App, provider: SearchProviderName): Promise<string | undefined> {
  if (!searchProviders[provider].keyVariable) return undefined;
  const read = async (isStored: boolean): Promise<string | undefined> =>
    locateKey(app, keySlotOf(provider, isStored)).read();
  return (await read(false)) ?? read(true).catch(() => undefined);
}

export async function searchAccount(
  app: App,
  { searchProvider: provider, searchAddress: address }: ToolSettings,
): Promise<SearchAccount> {
  if (!provider) throw new RepriseError('search-provider-missing');
  const { keyVariable: variable } = searchProviders[provider];
  if (!variable) {
    if (!address) throw new RepriseError(finding('search-address-absent'));
    return { provider, key: '', address };
  }
  const key = await findSearchKey(app, provider);
  if (key) return { provider, key };
  throw new RepriseError('search-key-missing', { provider, variable });
}

export interface ToolSetUp {
  settings: ToolSettings;
  /** Each search provider, with the variable that may hold its key if it needs one. */
  providers: { name: SearchProviderName; keyVariable: string | null }[];
  hasSearchKey: boolean;
  /** The paths of the programs, or null for one that is not installed. */
  python: string | null;
  docker: string | null;
}

export async function toolSetUp(app: App): Promise<ToolSetUp> {
  const settings = readToolSettings(app);
  const processes = openProcesses(app);
  return {
    settings,
    providers: searchProviderNames.map((name) => ({ name, keyVariable: searchProviders[name].keyVariable })),
    hasSearchKey:
      settings.searchProvider !== null && Boolean(await findSearchKey(app, settings.searchProvider)),
    python: (await processes.findPython()) ?? null,
    docker: (await processes.find('docker')) ?? null,
  };
}
