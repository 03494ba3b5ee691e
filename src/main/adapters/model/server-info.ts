// What a server says about its models. None of this runs a model.
import type { Price } from '../../engine/estimate/prices.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { createAsker, type Ask } from './caller.ts';
import type { Connection } from './http.ts';
import { diagnose, ServerFault } from './failure.ts';
import { plainModelName } from './model-names.ts';
import { ollamaWindowIn } from './ollama.ts';
import { amountAt, at, listAt, textAt } from './wire.ts';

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
  isOllama: boolean;
}

export interface ServerTrouble {
  kind: 'unreachable' | 'key-refused' | 'no-list';
  message: Message;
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
    amountAt(entry, 'max_input_tokens') ||
    undefined
  );
}

export function findModel({ models, isLlamaCpp }: ServerInfo, name: string): ServedModel | undefined {
  const named =
    models.find(({ id }) => id === name) ??
    models.find(({ id }) => plainModelName(id) === plainModelName(name));
  return named ?? (isLlamaCpp && models.length === 1 ? models[0] : undefined);
}

/** Ollama, LM Studio and older builds of llama.cpp give the loaded window only outside the model list. */
async function askLoadedWindows(
  ask: Ask,
  signal: AbortSignal,
): Promise<{ isOllama: boolean; of: (id: string) => number | undefined }> {
  const [ollama, lmStudio, llamaCpp] = await Promise.all(
    ['/api/ps', '/api/v1/models', '/props'].map((path) => ask(path, { signal }).catch(() => undefined)),
  );
  const windows = new Map<string, number | undefined>();
  for (const model of [...listAt(lmStudio, 'models'), ...listAt(lmStudio, 'data')]) {
    for (const instance of listAt(model, 'loaded_instances')) {
      const window = amountAt(instance, 'config', 'context_length');
      windows.set(textAt(model, 'key') || textAt(model, 'id'), window).set(textAt(instance, 'id'), window);
    }
  }
  const ofAll = amountAt(llamaCpp, 'default_generation_settings', 'n_ctx');
  return {
    isOllama: Array.isArray(at(ollama, 'models')),
    of: (id) => windows.get(id) || ollamaWindowIn(ollama, id) || ofAll || undefined,
  };
}

/** Anthropic's list is a part of its own API, which has other headers and gives 20 models unless asked for more. */
function askForList(ask: Ask, { dialect, key }: Connection, signal: AbortSignal): Promise<unknown> {
  if (dialect !== 'anthropic') return ask('models', { signal });
  const headers = { authorization: null, 'x-api-key': key ?? '', 'anthropic-version': '2023-06-01' };
  return ask('models', { signal, headers, query: { limit: 1000 } });
}

async function readList(connection: Connection, signal: AbortSignal): Promise<ServerInfo | ServerTrouble> {
  const { baseUrl, dialect } = connection;
  const ask = createAsker(connection);
  const list = await askForList(ask, connection, signal);
  if (!Array.isArray(list) && at(list, 'data') === undefined) {
    return { kind: 'no-list', message: message('server-no-list', { baseUrl }) };
  }
  const entries = (Array.isArray(list) ? list : listAt(list, 'data')).filter((entry) => textAt(entry, 'id'));
  // Azure lists the models that could be deployed, while a request names a deployment.
  if (dialect === 'azure') return { models: [], isLlamaCpp: false, isOllama: false };
  const asksFurther = !dialect && !entries.some(windowOf) && new URL(baseUrl).hostname !== 'api.openai.com';
  const loaded = asksFurther ? await askLoadedWindows(ask, signal) : undefined;
  return {
    models: entries.map((entry) => {
      const id = textAt(entry, 'id');
      return { id, window: windowOf(entry) ?? loaded?.of(id), price: priceOf(entry) };
    }),
    isLlamaCpp: entries.some((entry) => at(entry, 'owned_by') === 'llamacpp'),
    isOllama: loaded?.isOllama ?? false,
  };
}

export async function readServerInfo(
  connection: Connection,
  seconds: number,
): Promise<ServerInfo | ServerTrouble> {
  const signal = AbortSignal.timeout(seconds * 1000);
  try {
    return await readList(connection, signal);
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
    return { kind: said.code === 'token-refused' ? 'key-refused' : 'unreachable', message: said };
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
