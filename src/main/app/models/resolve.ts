import type { ReasoningEffort } from '../../chain/model-settings.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';
import { endpointAt, findEndpoint, getEndpoint, listEndpoints, normalBaseUrl } from './endpoints.ts';
import { takesEnvironmentKey } from './environment-key.ts';
import { mappingsOf, type ModelMapping } from './mapping.ts';

/** Where a run's requests go. It holds no key, so it may be stored and shown. */
export interface ResolvedModel {
  baseUrl: string;
  /** For steps that name none. Empty if none is chosen. */
  model: string;
  /** The saved endpoint, if one was chosen. */
  endpoint?: string;
  /** Its id, if the address is its own. */
  endpointId?: string;
  mapping: ModelMapping[];
  takesEnvironmentKey: boolean;
  /** The endpoint's, for requests that set none. */
  reasoningEffort?: ReasoningEffort;
  replyLimit?: number;
}

export type PastModel = Pick<ResolvedModel, 'baseUrl' | 'model' | 'endpoint' | 'endpointId'>;

export interface ModelQuery {
  baseUrl?: string;
  model?: string;
  /** The name of a saved endpoint. */
  endpoint?: string;
  chainId?: string;
  /** `baseUrl` was typed into a form, so unlike a flag it was not given together with OPENAI_API_KEY. */
  isTypedIn?: boolean;
  /** A past run's own, which comes after the environment and before the settings. */
  fallback?: PastModel | null;
}

/** A saved endpoint is followed to today's address. Library format 3 knows it only by name. */
function serverToday(app: App, past: PastModel): { baseUrl: string; endpoint?: string } {
  const saved =
    listEndpoints(app).find(({ id }) => id === past.endpointId) ?? findEndpoint(app, past.endpoint ?? '');
  return saved ? { baseUrl: saved.baseUrl, endpoint: saved.name } : past;
}

function chooseServer(app: App, query: ModelQuery): { baseUrl: string; endpoint?: string } | undefined {
  if (query.baseUrl) return { baseUrl: query.baseUrl, endpoint: query.endpoint };
  if (!query.endpoint && app.env.OPENAI_BASE_URL?.trim()) return { baseUrl: app.env.OPENAI_BASE_URL };
  if (!query.endpoint && query.fallback?.baseUrl) return serverToday(app, query.fallback);
  const saved = query.endpoint ? getEndpoint(app, query.endpoint) : listEndpoints(app)[0];
  return saved && { baseUrl: saved.baseUrl, endpoint: saved.name };
}

/** From the options, else the environment, else the settings. Undefined if no server is set up. */
export function resolveModel(app: App, query: ModelQuery = {}): ResolvedModel | undefined {
  const server = chooseServer(app, query);
  if (!server) return undefined;
  const baseUrl = normalBaseUrl(server.baseUrl);
  const {
    id: endpointId,
    model: saved,
    reasoningEffort,
    replyLimit,
  } = endpointAt(app, baseUrl, server.endpoint) ?? {};
  const inherited = app.env.OPENAI_MODEL?.trim() || query.fallback?.model;
  return {
    baseUrl,
    model: query.model || (query.endpoint ? saved || inherited : inherited || saved) || '',
    ...(server.endpoint && { endpoint: server.endpoint, endpointId }),
    ...(reasoningEffort && { reasoningEffort }),
    ...(replyLimit && { replyLimit }),
    mapping: query.chainId ? mappingsOf(app, query.chainId, baseUrl) : [],
    takesEnvironmentKey: takesEnvironmentKey(app, baseUrl, {
      isFlag: Boolean(query.baseUrl) && !query.isTypedIn,
    }),
  };
}

export function requireModel(app: App, query: ModelQuery): ResolvedModel {
  const resolved = resolveModel(app, query);
  if (!resolved) throw new RepriseError('model-not-set-up');
  return resolved;
}
