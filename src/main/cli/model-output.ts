// How commands show endpoints and models. Scripts rely on the keys of the JSON.
import type { EndpointTrial } from '../app/models/probe.ts';
import type { ModelFacts, ModelOverview } from '../app/models/setup.ts';
import { defaultReplyLimit } from '../chain/model-settings.ts';
import { describe } from '../messages/index.ts';
import { table } from './text.ts';

const keyWords = { store: 'key store', memory: 'memory', environment: 'environment', none: 'none' };

export function overviewText({ endpoints, active }: ModelOverview): string {
  if (!active) return 'No model is set up. Add one, such as: reprise models add ollama --model llama3.2';
  const rows = endpoints.map((row) => [
    row.isDefault ? `${row.name} (default)` : row.name,
    row.model || '-',
    keyWords[row.key],
    row.baseUrl,
  ]);
  const origin = active.endpoint === null ? ', from OPENAI_BASE_URL' : '';
  const inUse = `Runs use ${active.model || 'no default model'} at ${active.baseUrl}${origin}.`;
  return rows.length > 0 ? `${table(['NAME', 'MODEL', 'KEY', 'BASE URL'], rows)}\n\n${inUse}` : inUse;
}

export function factsTable(models: readonly ModelFacts[]): string {
  const rows = models.map(({ id, window, price }) => [
    window ?? 'unknown',
    price ? `$${price.input} in, $${price.output} out` : 'unknown',
    id,
  ]);
  const date = models.find(({ priceDate }) => priceDate)?.priceDate;
  const age = date ? `\n\nThe built-in prices are those of ${date}.` : '';
  return table(['WINDOW', 'PRICE OF 1M TOKENS', 'MODEL'], rows) + age;
}

export function overviewJson({ endpoints, active }: ModelOverview): object {
  return {
    endpoints: endpoints.map(({ name, baseUrl, model, key, keyVariable, caFile, isDefault, ...extras }) => ({
      name,
      base_url: baseUrl,
      model,
      key_source: key,
      key_env: keyVariable,
      ca_file: caFile,
      headers: extras.headers ?? [],
      folder: extras.folder ?? null,
      scope: extras.scope ?? null,
      reasoning_effort: extras.reasoningEffort ?? null,
      reply_limit: extras.replyLimit ?? defaultReplyLimit,
      default: isDefault,
    })),
    active: active && {
      base_url: active.baseUrl,
      model: active.model,
      endpoint: active.endpoint,
      key_source: active.key,
    },
  };
}

export function factsJson({ id, window, windowSource, price, priceSource, priceDate }: ModelFacts): object {
  return {
    id,
    window,
    window_source: windowSource,
    price: price && { input: price.input, output: price.output, cached_input: price.cachedInput ?? null },
    price_source: priceSource,
    price_date: priceDate,
  };
}

export function trialJson(trial: EndpointTrial): object {
  const outcome = trial.ok
    ? { model: factsJson(trial.model), seconds: trial.milliseconds / 1000 }
    : { message: describe(trial.message, 'terminal') };
  return { ok: trial.ok, base_url: trial.baseUrl, ...outcome };
}
