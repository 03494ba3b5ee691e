// The model servers that the user has saved. Their keys are never here: see keys.ts.
import { z } from 'zod';
import { defineSetting, readSetting, updateSetting } from '../../library/settings.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { spellBaseUrl } from '../../text/base-url.ts';
import type { App } from '../app.ts';
import { presets } from './presets.ts';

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
  const servers = [...presets, ...listEndpoints(app)];
  return ['OPENAI_API_KEY', ...servers.flatMap((server) => server.keyVariable ?? [])];
}

export function normalBaseUrl(text: string): string {
  const baseUrl = spellBaseUrl(text);
  if (baseUrl === undefined) throw new RepriseError('base-url-invalid');
  return baseUrl;
}
