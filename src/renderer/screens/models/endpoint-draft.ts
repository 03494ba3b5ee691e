import type { ReasoningEffort } from '../../../main/chain/model-settings.ts';
import { spellBaseUrl } from '../../../main/text/base-url.ts';
import { dialectAt, gigaChatScopes, type Dialect } from '../../../main/text/dialects.ts';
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
  /** One to a line. */
  headers: string;
  folder: string;
  scope: NonNullable<Endpoint['scope']>;
  reasoningEffort?: ReasoningEffort;
  replyLimit?: number;
  /** The one that a new endpoint began as. */
  preset?: Preset;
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
    headers: saved.headers?.join('\n') ?? '',
    folder: saved.folder ?? '',
    scope: saved.scope ?? gigaChatScopes[0],
    reasoningEffort: saved.reasoningEffort ?? undefined,
    replyLimit: saved.replyLimit ?? undefined,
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
    headers: '',
    folder: '',
    scope: gigaChatScopes[0],
    preset,
  };
}

/** A key was given for one address, and does not follow the endpoint to another. */
export const hasMoved = (draft: EndpointDraft, from: { baseUrl: string }): boolean =>
  spellBaseUrl(draft.baseUrl) !== spellBaseUrl(from.baseUrl);

export function dialectOf(draft: EndpointDraft, saved?: Endpoint): Dialect | undefined {
  const kept = saved && !hasMoved(draft, saved) ? saved.dialect : undefined;
  return dialectAt(draft.baseUrl) ?? draft.preset?.dialect ?? kept ?? undefined;
}

/** `origin` is what the form began as. Its key's variable and its headers are shown, and used, only while its address is. */
export function withAddress(draft: EndpointDraft, baseUrl: string, origin: EndpointDraft): EndpointDraft {
  const next = { ...draft, baseUrl };
  for (const name of ['keyVariable', 'headers'] as const) {
    const valueAt = (at: EndpointDraft): string => (hasMoved(at, origin) ? '' : origin[name]);
    if (draft[name] === valueAt(draft)) next[name] = valueAt(next);
  }
  return next;
}

/** The same for Test and for Save, so that what was tried is what runs will use. */
export function accessOf(draft: EndpointDraft, saved?: Endpoint): Inputs['models']['list'] {
  const dialect = dialectOf(draft, saved) ?? null;
  return {
    key: draft.key || (draft.dropsKey ? null : undefined),
    keyVariable: draft.keyVariable.trim() || null,
    caFile: draft.caFile || null,
    headers: draft.headers.split('\n'),
    dialect,
    folder: (dialect === 'yandex' && draft.folder) || null,
    scope: draft.scope,
  };
}

export function probeOf(draft: EndpointDraft, saved?: Endpoint): Inputs['models']['list'] {
  if (saved && !hasMoved(draft, saved)) return { ...accessOf(draft, saved), endpoint: saved.name };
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
