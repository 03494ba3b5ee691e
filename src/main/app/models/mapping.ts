// Models that a chain names, replaced by others for that chain at one server.
import { z } from 'zod';
import { defineSetting, readSetting, updateSetting } from '../../library/settings.ts';
import type { App } from '../app.ts';

const mappings = defineSetting(
  'models.mappings',
  z.array(z.object({ baseUrl: z.string(), from: z.string(), to: z.string() })),
  [],
);

export interface ModelMapping {
  from: string;
  to: string;
}

export function mappingsOf(app: App, chainId: string, baseUrl: string): ModelMapping[] {
  return readSetting(app.library, mappings, chainId)
    .filter((mapping) => mapping.baseUrl === baseUrl)
    .map(({ from, to }) => ({ from, to }));
}

/** With no `to`, the chain's own model is used again. */
export function mapModel(app: App, chainId: string, baseUrl: string, from: string, to: string | null): void {
  updateSetting(
    app.library,
    mappings,
    (all) => [
      ...all.filter((mapping) => mapping.baseUrl !== baseUrl || mapping.from !== from),
      ...(to && to !== from ? [{ baseUrl, from, to }] : []),
    ],
    chainId,
  );
  app.changes.publish('settings', 'chains');
}

export function mappedModel(mapping: readonly ModelMapping[], model: string): string {
  return mapping.find(({ from }) => from === model)?.to ?? model;
}
