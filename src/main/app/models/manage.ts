// Saving, changing and removing endpoints.
import { resolve } from 'node:path';
import { readCaFile } from '../../adapters/model/http.ts';
import { newId } from '../../library/ids.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { dialectAt } from '../../text/dialects.ts';
import type { App } from '../app.ts';
import {
  changeEndpoints,
  findEndpoint,
  getEndpoint,
  listEndpoints,
  normalBaseUrl,
  type Endpoint,
  type EndpointExtras,
} from './endpoints.ts';
import { forgetKey, keepKey, type KeyPlace, type KeySource } from '../keys.ts';
import { checkedHeaders } from './headers.ts';
import { checkedFolder, checkedKey, checkedVariable, keySlotOf, keySourceOf } from './keys.ts';
import { findPreset, presets, type Preset } from './presets.ts';
import { requireModel, resolveModel } from './resolve.ts';

/** What is left out stays as it is, and null clears it. */
export interface EndpointChange extends EndpointExtras {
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
    endpoints: listEndpoints(app).map(({ id: _id, hasStoredKey: _stored, ...shown }, index) => {
      const key = keySourceOf(app, requireModel(app, { endpoint: shown.name }));
      return { ...shown, key, isDefault: index === 0 };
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

/** Headers and a dialect were given for one address, and do not follow the endpoint to another. */
function changedExtras(before: Endpoint, change: EndpointChange, baseUrl: string): EndpointExtras {
  const kept = baseUrl === before.baseUrl ? before : undefined;
  const {
    headers = kept?.headers,
    dialect = kept?.dialect,
    folder = before.folder,
    scope = before.scope,
    reasoningEffort = before.reasoningEffort,
    replyLimit = before.replyLimit,
  } = change;
  const lines = checkedHeaders(headers ?? []);
  const spoken = dialectAt(baseUrl) ?? dialect;
  // A model's full name holds the folder.
  const model = change.model ?? before.model;
  const needsFolder = spoken === 'yandex' && (folder || (model && !model.includes('://')));
  return {
    ...(lines.length > 0 && { headers: lines }),
    ...(spoken && { dialect: spoken }),
    ...(needsFolder && { folder: checkedFolder(folder) }),
    ...(spoken === 'gigachat' && scope && { scope }),
    ...(reasoningEffort && { reasoningEffort }),
    ...(replyLimit && { replyLimit }),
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
    ...changedExtras(before, change, baseUrl),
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
  const { name } = given;
  const names = presets.map((preset) => preset.name).join(', ');
  const chosen = given.preset === undefined ? undefined : findPreset(given.preset);
  if (given.preset !== undefined && !chosen)
    throw new RepriseError('preset-unknown', { name: given.preset, presets: names });
  const preset = chosen ?? findPreset(name);
  const address = given.baseUrl || preset?.baseUrl;
  if (!address && preset?.example)
    throw new RepriseError('own-address-needed', { label: preset.label, example: preset.example });
  if (!address) throw new RepriseError('base-url-needed', { name, presets: names });

  if (!given.baseUrl && preset?.dialect === 'yandex') checkedFolder(given.folder);
  const baseUrl = normalBaseUrl(address);
  const isAt = (one: Preset): boolean =>
    one.dialect ? one.dialect === dialectAt(baseUrl) : one.baseUrl === baseUrl;
  const keyVariable = presets.find(isAt)?.keyVariable ?? null;
  const blank = { id: newId(), name, baseUrl, model: '', keyVariable, caFile: null, hasStoredKey: false };
  return save(app, { ...blank, dialect: chosen?.dialect }, { ...given, baseUrl });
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
