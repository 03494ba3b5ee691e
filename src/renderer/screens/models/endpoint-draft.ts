import type { Inputs, Outputs } from '../../api/client.ts';

export type ModelsOverview = Outputs['models']['overview'];
export type Endpoint = ModelsOverview['endpoints'][number];
export type Preset = ModelsOverview['presets'][number];

/** An endpoint as it is being typed in. An empty key means "leave it as it is". */
export interface EndpointDraft {
  name: string;
  baseUrl: string;
  model: string;
  key: string;
  keyVariable: string;
  caFile: string;
}

export function draftOf(saved: Endpoint): EndpointDraft {
  const { name, baseUrl, model, keyVariable, caFile } = saved;
  return { name, baseUrl, model, key: '', keyVariable: keyVariable ?? '', caFile: caFile ?? '' };
}

export function draftFrom(preset: Preset | undefined): EndpointDraft {
  return {
    name: preset?.label ?? '',
    baseUrl: preset?.baseUrl ?? '',
    model: '',
    key: '',
    keyVariable: '',
    caFile: '',
  };
}

/** A saved key serves only while the address is still the saved one. */
export function probeOf({ baseUrl, key, caFile }: EndpointDraft, saved?: Endpoint): Inputs['models']['list'] {
  return {
    ...(saved?.baseUrl === baseUrl ? { endpoint: saved.name } : { baseUrl }),
    key: key || undefined,
    caFile: caFile || undefined,
  };
}

/** The name that was typed, else the host; with a number after it if another endpoint has it. */
export function freeName({ name, baseUrl }: EndpointDraft, others: readonly Endpoint[]): string {
  const wanted = name.trim() || (URL.parse(baseUrl)?.host ?? baseUrl);
  const taken = new Set(others.map((other) => other.name.toLowerCase()));
  let free = wanted;
  for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${wanted} ${number}`;
  return free;
}
