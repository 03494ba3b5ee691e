// Asking a server for its models, and trying one. Both work on a saved endpoint or on one that is being typed in.
import type { Connection } from '../../adapters/model/http.ts';
import { createModelPort } from '../../adapters/model/index.ts';
import { findModel, readServerInfo, type ServerTrouble } from '../../adapters/model/server-info.ts';
import { isLoopback } from '../../adapters/web/proxy.ts';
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

/** The commonest fault of a first try is a local server that is not running. */
function explained({ message: cause }: ServerTrouble, baseUrl: string): Message {
  return cause.code === 'server-no-connection' && isLoopback(new URL(baseUrl))
    ? message('with-advice', { cause, advice: message('server-not-started') })
    : cause;
}

/**
 * `withChosen` puts the chosen model first, under the name that runs use and that its price and window are kept by.
 * The server may list it by another name, or not at all.
 */
export async function listModels(app: App, probe: Probe & { withChosen?: boolean }): Promise<ModelFacts[]> {
  const { resolved, connection } = await open(app, probe);
  const { baseUrl } = connection;
  const chosen = probe.withChosen && resolved.model;
  const answer = await readServerInfo(connection, listSeconds);
  if ('kind' in answer && !(chosen && answer.kind === 'no-list'))
    throw new RepriseError('endpoint-failed', { cause: explained(answer, baseUrl) });
  const info = 'kind' in answer ? undefined : answer;
  const own = chosen && info ? findModel(info, chosen) : undefined;
  const others = (info?.models ?? [])
    .filter((served) => served !== own)
    .sort((left, right) => left.id.localeCompare(right.id));
  const records = recordsAt(app, baseUrl);
  return [...(chosen ? [{ ...own, id: chosen }] : []), ...others].map((served) =>
    factsOf(baseUrl, served.id, records.get(served.id), served),
  );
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
    return { ok: false, baseUrl, message: explained(answer, baseUrl) };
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
