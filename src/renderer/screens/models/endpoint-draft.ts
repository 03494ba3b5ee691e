import { spellBaseUrl } from '../../../main/text/base-url.ts';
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
  dropsKey: boolean;
  keyVariable: string;
  caFile: string;
}

export function draftOf(saved: Endpoint): EndpointDraft {
  const { name, baseUrl, model, keyVariable, caFile } = saved;
  return {
    name,
    baseUrl,
    model,
    key: '',
    dropsKey: false,
    keyVariable: keyVariable ?? '',
    caFile: caFile ?? '',
  };
}

export function draftFrom(preset: Preset | undefined): EndpointDraft {
  return {
    name: preset?.label ?? '',
    baseUrl: preset?.baseUrl ?? '',
    model: '',
    key: '',
    dropsKey: false,
    keyVariable: preset?.keyVariable ?? '',
    caFile: '',
  };
}

/** A key was given for one address, and does not follow the endpoint to another. */
export const hasMoved = (draft: EndpointDraft, from: { baseUrl: string }): boolean =>
  spellBaseUrl(draft.baseUrl) !== spellBaseUrl(from.baseUrl);

/** `origin` is what the form began as. Its key's variable is shown, and used, only while its address is. */
export function withAddress(draft: EndpointDraft, baseUrl: string, origin: EndpointDraft): EndpointDraft {
  const next = { ...draft, baseUrl };
  const variableAt = (at: EndpointDraft): string => (hasMoved(at, origin) ? '' : origin.keyVariable);
  return draft.keyVariable === variableAt(draft) ? { ...next, keyVariable: variableAt(next) } : next;
}

/** The same for Test and for Save, so that what was tried is what runs will use. */
export function accessOf({
  key,
  dropsKey,
  keyVariable,
  caFile,
}: EndpointDraft): Pick<Inputs['models']['list'], 'key' | 'keyVariable' | 'caFile'> {
  return {
    key: key || (dropsKey ? null : undefined),
    keyVariable: keyVariable.trim() || null,
    caFile: caFile || null,
  };
}

export function probeOf(draft: EndpointDraft, saved?: Endpoint): Inputs['models']['list'] {
  if (saved && !hasMoved(draft, saved)) return { ...accessOf(draft), endpoint: saved.name };
  // Another endpoint at this address may have a key, which this one will not get.
  return { ...accessOf(draft), key: draft.key || null, baseUrl: draft.baseUrl };
}

/** The name that was typed, else the host; with a number after it if another endpoint has it. */
export function freeName({ name, baseUrl }: EndpointDraft, others: readonly Endpoint[]): string {
  const wanted = name.trim() || (URL.parse(baseUrl)?.host ?? baseUrl);
  const taken = new Set(others.map((other) => other.name.toLowerCase()));
  let free = wanted;
  for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${wanted} ${number}`;
  return free;
}
