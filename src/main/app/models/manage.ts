// Saving, changing and removing endpoints.
import { resolve } from 'node:path';
import { readCaFile } from '../../adapters/model/http.ts';
import { newId } from '../../library/ids.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import {
  changeEndpoints,
  findEndpoint,
  getEndpoint,
  listEndpoints,
  normalBaseUrl,
  type Endpoint,
} from './endpoints.ts';
import { forgetKey, keepKey, type KeyPlace, type KeySource } from '../keys.ts';
import { checkedKey, checkedVariable, keySlotOf, keySourceOf } from './keys.ts';
import { findPreset, presets } from './presets.ts';
import { requireModel, resolveModel } from './resolve.ts';

/** What is left out stays as it is, and null clears it. */
export interface EndpointChange {
  name?: string;
  baseUrl?: string;
  model?: string;
  keyVariable?: string | null;
  caFile?: string | null;
  key?: string | null;
  keyPlace?: KeyPlace;
  makeDefault?: boolean;
}

export interface EndpointRow extends Omit<Endpoint, 'id' | 'hasStoredKey'> {
  key: KeySource;
  isDefault: boolean;
}

export interface ModelOverview {
  endpoints: EndpointRow[];
  /** What a run uses when it is told nothing. */
  active: { baseUrl: string; model: string; endpoint: string | null; key: KeySource } | null;
}

export function describeModels(app: App): ModelOverview {
  const active = resolveModel(app);
  return {
    endpoints: listEndpoints(app).map(({ name, baseUrl, model, keyVariable, caFile }, index) => {
      const key = keySourceOf(app, requireModel(app, { endpoint: name }));
      return { name, baseUrl, model, keyVariable, caFile, key, isDefault: index === 0 };
    }),
    active: active
      ? {
          baseUrl: active.baseUrl,
          model: active.model,
          endpoint: active.endpoint ?? null,
          key: keySourceOf(app, active),
        }
      : null,
  };
}

function changed(app: App, before: Endpoint, change: EndpointChange): Endpoint {
  const name = (change.name ?? before.name).trim();
  if (!name) throw new RepriseError('endpoint-unnamed');
  if ((findEndpoint(app, name) ?? before).id !== before.id)
    throw new RepriseError('endpoint-exists', { name });
  if (change.keyVariable) checkedVariable(change.keyVariable);
  if (change.caFile) readCaFile(change.caFile);

  const baseUrl = normalBaseUrl(change.baseUrl ?? before.baseUrl);
  // A key was given for the old address, whether it is stored or in a variable.
  const hasMoved = baseUrl !== before.baseUrl;
  const { keyVariable = hasMoved ? null : before.keyVariable, caFile = before.caFile } = change;
  return {
    id: before.id,
    name,
    baseUrl,
    model: (change.model ?? before.model).trim(),
    keyVariable: keyVariable || null,
    caFile: caFile ? resolve(caFile) : null,
    hasStoredKey: before.hasStoredKey && !hasMoved && change.key !== null,
  };
}

/** If the key cannot be kept, nothing is saved. */
async function save(app: App, before: Endpoint, change: EndpointChange): Promise<void> {
  const after = changed(app, before, change);
  if (typeof change.key === 'string') {
    const place = change.keyPlace ?? 'store';
    await keepKey(app, keySlotOf(after), checkedKey(change.key), place);
    after.hasStoredKey ||= place === 'store';
  }
  if (change.key === null || after.baseUrl !== before.baseUrl) await forgetKey(app, keySlotOf(before));
  await app.library.whenFree(() =>
    changeEndpoints(app, (all) => {
      const others = all.filter(({ id }) => id !== after.id);
      const position = all.findIndex(({ id }) => id === after.id);
      if (change.makeDefault) return [after, ...others];
      return position < 0 ? [...all, after] : all.with(position, after);
    }),
  );
}

/** With no base URL, the preset, or else the name, must be that of a preset. */
export async function addEndpoint(
  app: App,
  given: EndpointChange & { name: string; preset?: string },
): Promise<void> {
  const { name, preset: presetName = name } = given;
  const address = given.baseUrl || findPreset(presetName)?.baseUrl;
  if (!address) {
    const names = presets.map((preset) => preset.name).join(', ');
    throw new RepriseError('base-url-needed', { name: presetName, presets: names });
  }
  const baseUrl = normalBaseUrl(address);
  const keyVariable = presets.find((preset) => preset.baseUrl === baseUrl)?.keyVariable ?? null;
  const blank = { id: newId(), name, baseUrl, model: '', keyVariable, caFile: null, hasStoredKey: false };
  return save(app, blank, { ...given, baseUrl });
}

export async function changeEndpoint(app: App, name: string, change: EndpointChange): Promise<void> {
  return save(app, getEndpoint(app, name), change);
}

export async function removeEndpoint(app: App, name: string): Promise<void> {
  const endpoint = getEndpoint(app, name);
  // A library restored on a machine with no key store must still be able to drop an endpoint.
  await forgetKey(app, keySlotOf(endpoint)).catch(() => undefined);
  await app.library.whenFree(() => changeEndpoints(app, (all) => all.filter(({ id }) => id !== endpoint.id)));
}
