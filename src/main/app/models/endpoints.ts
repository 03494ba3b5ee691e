// The model servers that the user has saved. Their keys are never here: see keys.ts.
import { z } from 'zod';
import { reasoningEfforts } from '../../chain/model-settings.ts';
import { defineSetting, readSetting, updateSetting } from '../../library/settings.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { spellBaseUrl } from '../../text/base-url.ts';
import { dialectAt, dialects, gigaChatScopes } from '../../text/dialects.ts';
import type { App } from '../app.ts';
import { variablesIn } from './headers.ts';

/** What most endpoints leave unset. */
export const endpointExtras = z
  .object({
    headers: z.array(z.string()).nullable(),
    /** For an address that is not the vendor's own. */
    dialect: z.enum(dialects).nullable(),
    /** Yandex's. */
    folder: z.string().nullable(),
    scope: z.enum(gigaChatScopes).nullable(),
    reasoningEffort: z.enum(reasoningEfforts).nullable(),
    replyLimit: z.int().positive().nullable(),
  })
  .partial();

export type EndpointExtras = z.output<typeof endpointExtras>;

const endpointSchema = z.object({
  id: z.string(),
  name: z.string(),
  baseUrl: z.string(),
  /** Empty if none is chosen. */
  model: z.string(),
  keyVariable: z.string().nullable(),
  caFile: z.string().nullable(),
  /** Spares a run the key store, and its prompt, when there is nothing in it. */
  hasStoredKey: z.boolean(),
  ...endpointExtras.shape,
});

export type Endpoint = z.output<typeof endpointSchema>;

/** The first is the default. */
const endpoints = defineSetting('models.endpoints', z.array(endpointSchema), []);

export function listEndpoints(app: App): Endpoint[] {
  return readSetting(app.library, endpoints);
}

export function changeEndpoints(app: App, change: (current: Endpoint[]) => Endpoint[]): void {
  updateSetting(app.library, endpoints, change);
  app.changes.publish('settings');
}

export function findEndpoint(app: App, name: string): Endpoint | undefined {
  return listEndpoints(app).find((endpoint) => endpoint.name.toLowerCase() === name.trim().toLowerCase());
}

export function getEndpoint(app: App, name: string): Endpoint {
  const endpoint = findEndpoint(app, name);
  if (!endpoint) throw new RepriseError('endpoint-unknown', { name });
  return endpoint;
}

/** The saved endpoint at an address. The name only chooses among several that share it. */
export function endpointAt(app: App, baseUrl: string, name?: string): Endpoint | undefined {
  const there = listEndpoints(app).filter((endpoint) => endpoint.baseUrl === baseUrl);
  return there.find((endpoint) => endpoint.name === name) ?? there[0];
}

/** The variables that hold model keys. No child process may inherit them. */
export function keyVariables(app: App): string[] {
  const named = listEndpoints(app).flatMap(({ keyVariable, headers }) =>
    [keyVariable ?? [], variablesIn(headers ?? [])].flat(),
  );
  return ['OPENAI_API_KEY', 'OPENROUTER_API_KEY', ...named];
}

export function normalBaseUrl(text: string): string {
  const baseUrl = spellBaseUrl(text);
  if (baseUrl === undefined) throw new RepriseError('base-url-invalid');
  // Azure's portal shows a resource's address with no path.
  const isBare = dialectAt(baseUrl) === 'azure' && baseUrl === new URL(baseUrl).origin;
  return isBare ? `${baseUrl}/openai/v1` : baseUrl;
}
