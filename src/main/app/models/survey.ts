// What preflight learns from a server without calling a model.
import { loadOllamaModel } from '../../adapters/model/ollama.ts';
import {
  createServerTokenizer,
  findModel,
  readServerInfo,
  type ServerInfo,
  type ServerTrouble,
} from '../../adapters/model/server-info.ts';
import { jsonEqual } from '../../chain/json.ts';
import { causeOf } from '../../messages/errors/index.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { writeAside } from '../../library/write-lock.ts';
import type { App } from '../app.ts';
import { changeRecord, factsOf, recordsAt, type ModelFacts } from './facts.ts';
import { connectionTo } from './keys.ts';
import type { ResolvedModel } from './resolve.ts';
import type { Tokenizer } from './token-count.ts';
import type { Connection } from '../../adapters/model/http.ts';

const patienceSeconds = 2;
/** A batch, and the editor at each keystroke, share one answer. */
const freshMs = 5000;
const loadingSeconds = 60;
const modelsNamed = 5;

type ServerAnswer = ServerInfo | ServerTrouble;

function askServer(app: App, connection: Connection): Promise<ServerAnswer> {
  const answers = app.recent.serverInfo;
  const { baseUrl, key, caFile, headers } = connection;
  const id = JSON.stringify([baseUrl, key, caFile, headers]);
  const recent = answers.get(id);
  if (recent) return recent;
  const answer = readServerInfo(connection, patienceSeconds);
  answers.set(id, answer);
  void answer.then(() => setTimeout(() => answers.delete(id), freshMs).unref());
  return answer;
}

function findingsOf(answer: ServerAnswer, baseUrl: string, models: readonly string[]): Finding[] {
  if ('kind' in answer) {
    if (answer.kind === 'no-list') return [];
    const code = answer.kind === 'key-refused' ? 'key-refused' : 'endpoint-unreachable';
    return [finding(code, { cause: answer.message })];
  }
  const ids = answer.models.map(({ id }) => id);
  const available = ids.slice(0, modelsNamed).join(', ') + (ids.length > modelsNamed ? ', …' : '');
  return models
    .filter((model) => model && ids.length > 0 && !findModel(answer, model))
    .map((model) => finding('model-not-served', { model, baseUrl, available }));
}

function learnFacts(
  app: App,
  baseUrl: string,
  models: readonly string[],
  info?: ServerInfo,
): ModelSurvey['facts'] {
  const records = recordsAt(app, baseUrl);
  return new Map(
    models.map((model) => {
      const served = info && findModel(info, model);
      // Kept, so that the run and any resume of it can count their cost.
      if (served?.price && !jsonEqual(served.price, records.get(model)?.serverPrice)) {
        writeAside(app.library, () => changeRecord(app, baseUrl, model, { serverPrice: served.price }));
      }
      return [model, factsOf(baseUrl, model, records.get(model), served)];
    }),
  );
}

/** Ollama settles a model's window when it loads it. Loading one may unload another, so they go in turn. */
async function loadForWindows(
  connection: Connection,
  info: ServerInfo,
  models: readonly string[],
): Promise<void> {
  for (const model of models) {
    const served = findModel(info, model);
    if (served) served.window ??= await loadOllamaModel(connection, model, loadingSeconds);
  }
}

export interface ModelSurvey {
  findings: Finding[];
  facts: ReadonlyMap<string, ModelFacts>;
  tokenizer?: Tokenizer;
  isOllama?: boolean;
}

export async function surveyServer(
  app: App,
  resolved: ResolvedModel,
  models: readonly string[],
  { loadsModels = false } = {},
): Promise<ModelSurvey> {
  const { baseUrl } = resolved;
  let connection: Connection;
  try {
    connection = await connectionTo(app, resolved);
  } catch (error) {
    return {
      findings: [finding('key-unusable', causeOf(error))],
      facts: learnFacts(app, baseUrl, models),
    };
  }
  const answer = await askServer(app, connection);
  const info = 'kind' in answer ? undefined : answer;
  if (info?.isOllama && loadsModels) await loadForWindows(connection, info, models);
  return {
    isOllama: info?.isOllama,
    findings: findingsOf(answer, baseUrl, models),
    facts: learnFacts(app, baseUrl, models, info),
    tokenizer: info?.isLlamaCpp
      ? createServerTokenizer(connection, models[0] ?? '', patienceSeconds)
      : undefined,
  };
}
