import pLimit from 'p-limit';
import type { Adaptable } from '../../adapters/model/adaptable.ts';
import { createModelPort, type RefusalMemory } from '../../adapters/model/index.ts';
import type { Budget } from '../../engine/estimate/budget.ts';
import type { CostOf } from '../../engine/estimate/prices.ts';
import { ModelError, partsInFlight, type ModelPort } from '../../engine/ports/model.ts';
import { writeAside } from '../../library/write-lock.ts';
import type { ModelReply } from '../../log/chat.ts';
import { reasonOf } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import type { App } from '../app.ts';
import { rememberPairing } from './environment-key.ts';
import { changeRecord, factsOf, recordsAt, tariffOf, type Tariff } from './facts.ts';
import { connectionTo } from './keys.ts';
import { mappedModel } from './mapping.ts';
import type { ResolvedModel } from './resolve.ts';

/** Servers change, and finding out again costs one refused request. */
const refusalsLastMs = 7 * 24 * 3600 * 1000;

function refusalMemory(app: App, baseUrl: string): RefusalMemory {
  const records = recordsAt(app, baseUrl);
  const learnt = new Map<string, Adaptable[]>();
  function recall(model: string): Adaptable[] {
    const { refused = [], refusedAt = 0 } = records.get(model) ?? {};
    return learnt.get(model) ?? (Date.now() - refusedAt < refusalsLastMs ? refused : []);
  }
  return {
    recall,
    remember(model, more) {
      const refused = [...new Set([...recall(model), ...more])];
      learnt.set(model, refused);
      writeAside(app.library, () => changeRecord(app, baseUrl, model, { refused, refusedAt: Date.now() }));
    },
  };
}

export function costsAt(app: App, { baseUrl, mapping }: ResolvedModel): CostOf {
  const tariffs = new Map<string, Tariff>();
  return (named, tokens) => {
    const model = mappedModel(mapping, named);
    const tariff =
      tariffs.get(model) ?? tariffOf(baseUrl, factsOf(baseUrl, model, recordsAt(app, baseUrl).get(model)));
    tariffs.set(model, tariff);
    return tariff(tokens);
  };
}

async function connect(app: App, resolved: ResolvedModel): Promise<ModelPort> {
  try {
    const connection = await connectionTo(app, resolved);
    if (resolved.takesEnvironmentKey) rememberPairing(app, resolved.baseUrl);
    return createModelPort(connection, refusalMemory(app, resolved.baseUrl));
  } catch (error) {
    throw new ModelError(reasonOf(error), { transient: false, server: 'closed' });
  }
}

const noModel: ModelPort = {
  complete: () => Promise.reject(new ModelError(message('model-not-set-up'), { transient: false })),
};

/** The model port of one run. The key is fetched for its first request. */
export function openModel(
  app: App,
  resolved: ResolvedModel | undefined,
  { budget }: { budget?: Budget } = {},
): ModelPort {
  if (!resolved) return noModel;
  const costOf = costsAt(app, resolved);
  const inTurn = app.serverTurns.get(resolved.baseUrl) ?? pLimit(partsInFlight);
  app.serverTurns.set(resolved.baseUrl, inTurn);
  let port: Promise<ModelPort> | undefined;

  /** What the server says that it charged stands. */
  function priced(model: string, reply: ModelReply): ModelReply {
    const { usage } = reply;
    return usage ? { ...reply, usage: { ...usage, cost: usage.cost ?? costOf(model, usage) } } : reply;
  }

  return {
    inTurn,
    admit: budget?.admitter(costOf),
    async complete(request, options) {
      const from = request.settings.model;
      const to = mappedModel(resolved.mapping, from);
      const server = await (port ??= connect(app, resolved));
      try {
        const reply = await server.complete(
          {
            ...request,
            settings: { ...request.settings, model: to },
            reasoningEffort: request.reasoningEffort ?? resolved.reasoningEffort,
            replyLimit: resolved.replyLimit,
          },
          options,
        );
        if (to !== from) reply.notes = [note('model-mapped', { from, to }), ...(reply.notes ?? [])];
        return priced(from, reply);
      } catch (error) {
        if (!(error instanceof ModelError) || !error.partial?.usage) throw error;
        const { transient, retryAfter, tooLong, server: state, partial } = error;
        throw new ModelError(error.reason, {
          transient,
          retryAfter,
          tooLong,
          server: state,
          partial: priced(from, partial),
        });
      }
    },
  };
}
