// Asking a server for its models, and trying one. Both work on a saved endpoint or on one that is being typed in.
import type { Connection } from '../../adapters/model/http.ts';
import { createModelPort } from '../../adapters/model/index.ts';
import { findModel, readServerInfo } from '../../adapters/model/server-info.ts';
import type { ModelRequest } from '../../engine/ports/model.ts';
import { withTimeLimit } from '../../engine/timing.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { App } from '../app.ts';
import { factsOf, recordsAt, type ModelFacts } from './facts.ts';
import { connectionTo, type UnsavedAccess } from './keys.ts';
import { requireModel, type ModelQuery, type ResolvedModel } from './resolve.ts';

const listSeconds = 10;
/** A local server may have to load the model first. */
const trialSeconds = 120;

export type Probe = ModelQuery & UnsavedAccess;

async function open(app: App, probe: Probe): Promise<{ resolved: ResolvedModel; connection: Connection }> {
  const resolved = requireModel(app, probe);
  return { resolved, connection: await connectionTo(app, resolved, probe) };
}

export async function listModels(app: App, probe: Probe): Promise<ModelFacts[]> {
  const { connection } = await open(app, probe);
  const info = await readServerInfo(connection, listSeconds);
  if ('kind' in info) throw new RepriseError('endpoint-failed', { cause: info.message });
  const records = recordsAt(app, connection.baseUrl);
  return info.models
    .map((served) => factsOf(connection.baseUrl, served.id, records.get(served.id), served))
    .sort((left, right) => left.id.localeCompare(right.id));
}

export type EndpointTrial =
  | { ok: true; baseUrl: string; model: ModelFacts; milliseconds: number }
  | { ok: false; baseUrl: string; message: Message };

/** Sends one tiny request, because a model list proves neither the key nor the model. */
export async function tryModel(
  app: App,
  probe: Probe,
  signal = new AbortController().signal,
): Promise<EndpointTrial> {
  const { resolved, connection } = await open(app, probe);
  const { baseUrl } = resolved;
  const answer = await readServerInfo(connection, listSeconds);
  const info = 'kind' in answer ? undefined : answer;
  const model = resolved.model || info?.models[0]?.id;
  if ('kind' in answer && (answer.kind === 'unreachable' || !model)) {
    return { ok: false, baseUrl, message: answer.message };
  }
  if (!model) throw new RepriseError('model-not-set-up');

  const request: ModelRequest = {
    settings: { model, temperature: 0, max_tokens: 16 },
    messages: [{ role: 'user', content: ['Reply with the word OK.'] }],
  };
  const port = createModelPort(connection, { recall: () => [], remember: () => {} });
  const start = performance.now();
  try {
    await withTimeLimit({ seconds: trialSeconds, what: message('the-request') }, signal, (limited) =>
      port.complete(request, { signal: limited, onDelta: () => {} }),
    );
  } catch (error) {
    return { ok: false, baseUrl, message: reasonOf(error) };
  }
  const milliseconds = Math.round(performance.now() - start);
  // A local server tells a model's window only once it has loaded it.
  const later =
    info && !findModel(info, model)?.window ? await readServerInfo(connection, listSeconds) : answer;
  const served = 'kind' in later ? undefined : findModel(later, model);
  return {
    ok: true,
    baseUrl,
    model: factsOf(baseUrl, model, recordsAt(app, baseUrl).get(model), served),
    milliseconds,
  };
}
