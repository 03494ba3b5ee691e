// What a server says about its models. None of this runs a model.
import type { OpenAI } from 'openai';
import type { Price } from '../../engine/estimate/prices.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { Connection } from './http.ts';
import { diagnose, ServerFault } from './failure.ts';
import { amountAt, at, listAt, textAt, tryJson } from './wire.ts';

export interface ServedModel {
  id: string;
  /** The window that it is loaded with, in tokens. */
  window?: number;
  price?: Price;
}

export interface ServerInfo {
  models: ServedModel[];
  /** llama.cpp serves one model under any name, and can count tokens. */
  isLlamaCpp: boolean;
}

export interface ServerTrouble {
  kind: 'unreachable' | 'key-refused' | 'no-list';
  message: Message;
}

/** A body makes it a POST. */
type Ask = (path: string, request: { body?: object; signal: AbortSignal }) => Promise<unknown>;

/** A path that starts with `/` is taken from where the base URL's `/v1` begins. */
function createAsker(connection: Connection): Ask {
  let client: Promise<OpenAI> | undefined;
  return async (path, request) => {
    const url = new URL(connection.baseUrl);
    const base = url.pathname.replace(/\/+$/, '');
    url.pathname = path.startsWith('/') ? base.replace(/\/v1$/, '') + path : `${base}/${path}`;
    client ??= import('./client.ts').then(({ openClient }) => openClient(connection));
    const response = await (await client)[request.body ? 'post' : 'get'](url.href, request).asResponse();
    return tryJson(await response.text());
  };
}

function priceOf(entry: unknown): Price | undefined {
  const [input, output, cachedInput] = ['prompt', 'completion', 'input_cache_read'].map((key) => {
    const perToken = amountAt(entry, 'pricing', key);
    return perToken === undefined ? undefined : Number((perToken * 1e6).toPrecision(12));
  });
  return input === undefined || output === undefined ? undefined : { input, output, cachedInput };
}

function windowOf(entry: unknown): number | undefined {
  return (
    amountAt(entry, 'top_provider', 'context_length') ||
    amountAt(entry, 'context_length') ||
    amountAt(entry, 'meta', 'n_ctx') ||
    amountAt(entry, 'max_model_len') ||
    undefined
  );
}

/** Ollama takes `llama3` for `llama3:latest`. */
export function findModel({ models, isLlamaCpp }: ServerInfo, name: string): ServedModel | undefined {
  const named = models.find(({ id }) => id === name) ?? models.find(({ id }) => id === `${name}:latest`);
  return named ?? (isLlamaCpp && models.length === 1 ? models[0] : undefined);
}

/** Ollama, LM Studio and older builds of llama.cpp give the loaded window only outside the model list. */
async function askLoadedWindows(ask: Ask, signal: AbortSignal): Promise<(id: string) => number | undefined> {
  const [ollama, lmStudio, llamaCpp] = await Promise.all(
    ['/api/ps', '/api/v1/models', '/props'].map((path) => ask(path, { signal }).catch(() => undefined)),
  );
  const windows = new Map<string, number | undefined>();
  for (const model of listAt(ollama, 'models')) {
    windows.set(textAt(model, 'name') || textAt(model, 'model'), amountAt(model, 'context_length'));
  }
  for (const model of [...listAt(lmStudio, 'models'), ...listAt(lmStudio, 'data')]) {
    for (const instance of listAt(model, 'loaded_instances')) {
      const window = amountAt(instance, 'config', 'context_length');
      windows.set(textAt(model, 'key') || textAt(model, 'id'), window).set(textAt(instance, 'id'), window);
    }
  }
  const ofAll = amountAt(llamaCpp, 'default_generation_settings', 'n_ctx');
  return (id) => windows.get(id) || windows.get(`${id}:latest`) || ofAll || undefined;
}

async function readList(ask: Ask, baseUrl: string, signal: AbortSignal): Promise<ServerInfo | ServerTrouble> {
  const list = await ask('models', { signal });
  if (!Array.isArray(list) && at(list, 'data') === undefined) {
    return { kind: 'no-list', message: message('server-no-list', { baseUrl }) };
  }
  const entries = (Array.isArray(list) ? list : listAt(list, 'data')).filter((entry) => textAt(entry, 'id'));
  const asksFurther = !entries.some(windowOf) && new URL(baseUrl).hostname !== 'api.openai.com';
  const loadedWindow = asksFurther ? await askLoadedWindows(ask, signal) : undefined;
  return {
    models: entries.map((entry) => {
      const id = textAt(entry, 'id');
      return { id, window: windowOf(entry) ?? loadedWindow?.(id), price: priceOf(entry) };
    }),
    isLlamaCpp: entries.some((entry) => at(entry, 'owned_by') === 'llamacpp'),
  };
}

export async function readServerInfo(
  connection: Connection,
  seconds: number,
): Promise<ServerInfo | ServerTrouble> {
  const signal = AbortSignal.timeout(seconds * 1000);
  try {
    return await readList(createAsker(connection), connection.baseUrl, signal);
  } catch (error) {
    if (signal.aborted) {
      return {
        kind: 'unreachable',
        message: message('server-silent', { baseUrl: connection.baseUrl, seconds }),
      };
    }
    const { message: said } = await diagnose(error, connection);
    if (error instanceof ServerFault)
      return { kind: error.status === 401 ? 'key-refused' : 'no-list', message: said };
    return { kind: 'unreachable', message: said };
  }
}

/** Counts with llama.cpp's own tokenizer. A count is undefined if it does not come in time. */
export function createServerTokenizer(
  connection: Connection,
  model: string,
  seconds: number,
): (content: string) => Promise<number | undefined> {
  const ask = createAsker(connection);
  const signal = AbortSignal.timeout(seconds * 1000);
  return async (content) => {
    const answer = await ask('/tokenize', { body: { model, content }, signal }).catch(() => null);
    return listAt(answer, 'tokens').length || undefined;
  };
}
