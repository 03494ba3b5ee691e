import type { Chain } from '../../chain/chain.ts';
import { own } from '../../chain/json.ts';
import { chooseSettings } from '../../chain/model-settings.ts';
import type { BudgetLimits } from '../../engine/estimate/budget.ts';
import { estimateRun, noModelCalls, type Estimate, type EstimateFacts } from '../../engine/estimate/index.ts';
import { pastRepliesOf } from '../../engine/estimate/past-replies.ts';
import { formatDollars } from '../../engine/estimate/prices.ts';
import { allRequests, wordingOf } from '../../engine/estimate/requests.ts';
import { guessTokens } from '../../engine/estimate/tokens.ts';
import { taskText, withChosenPages, type Measures, type RunInputs } from '../../engine/run-inputs.ts';
import type { RunSettings } from '../../engine/run-settings.ts';
import { readEvents } from '../../library/runs/contents.ts';
import { listRunRows } from '../../library/runs/list.ts';
import { viewOf } from '../../log/reducer.ts';
import type { RunView } from '../../log/run-view.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { describe } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import type { App } from '../app.ts';
import { checkReading, type ReadingOffer } from './check-reading.ts';
import { tariffOf } from './facts.ts';
import { mappedModel } from './mapping.ts';
import type { ResolvedModel } from './resolve.ts';
import { surveyServer, type ModelSurvey } from './survey.ts';
import { createCounter } from './token-count.ts';

export interface ModelCheckRequest {
  chain: Chain;
  inputs: RunInputs;
  resolved: ResolvedModel | undefined;
  budget?: BudgetLimits;
  chainId?: string;
  /** Of a program's own model, which no server describes. */
  window?: number;
  /** Those of a run that is being resumed, if it has cut its files by them. */
  resumed?: Measures;
  instructionsOf?: EstimateFacts['instructionsOf'];
  /** Nothing is about to run, so no model is loaded to learn its window. */
  isEditing?: boolean;
}

export interface ModelCheck {
  findings: Finding[];
  estimate: Estimate;
  offers: ReadingOffer[];
  measures?: Measures;
  /** By the file's name. */
  fileTokens: Map<string, number>;
}

const runsConsulted = 3;
/** A shorter task, with its files, fits any window. */
const longTaskCharacters = 3000;
const usualOllamaWindow = 4096;

function latestRuns({ library }: App, chainId: string | undefined): RunView[] {
  if (chainId === undefined) return [];
  const rows = listRunRows(library, { chainId, statuses: ['succeeded', 'failed'] }, { limit: runsConsulted });
  return rows.map(({ key }) => viewOf(readEvents(library, key).events));
}

/** A resumed run keeps its measures, and so its parts, unless a window has shrunk. */
function measuresOf({ resumed }: ModelCheckRequest, found: Measures): Measures {
  const windows = Object.entries(resumed?.windows ?? {}).map(([model, window]) => [
    model,
    Math.min(window, own(found.windows, model) ?? Infinity),
  ]);
  return { ...found, ...resumed, windows: { ...found.windows, ...Object.fromEntries(windows) } };
}

function budgetFindings({ tokens, cost }: Estimate, { facts }: ModelSurvey, budget: BudgetLimits): Finding[] {
  const [maxTokens, maxCost] = [budget.maxTokens ?? Infinity, budget.maxCost ?? Infinity];
  const unpriced = maxCost < Infinity ? [...facts.values()].filter(({ price }) => !price) : [];
  if (unpriced.length > 0) return unpriced.map(({ id }) => finding('cost-unknown', { model: id }));
  if (tokens.least > maxTokens)
    return [finding('token-budget-too-small', { least: tokens.least, limit: maxTokens })];
  if (!cost || cost.least <= maxCost) return [];
  return [
    finding('cost-budget-too-small', { least: formatDollars(cost.least), limit: formatDollars(maxCost) }),
  ];
}

function ollamaFindings({ largestPrompt: prompt }: Estimate, actual: (model: string) => string): Finding[] {
  if (!prompt || prompt.window || prompt.tokens.most < usualOllamaWindow / 2) return [];
  return [finding('ollama-window-unknown', { model: actual(prompt.model), tokens: prompt.tokens.most })];
}

/** Preflight's part about models. It reads the server's list of models, and calls none of them. */
export async function checkModel(app: App, request: ModelCheckRequest): Promise<ModelCheck> {
  const { chain, inputs: given, resolved, budget = {} } = request;
  const requests = allRequests(chain);
  const actual = (model: string): string => mappedModel(resolved?.mapping ?? [], model);
  const named = [...new Set(requests.map(({ settings }) => chooseSettings(settings, given.model).model))];
  const models = [...new Set(named.map(actual))];
  const shown = withChosenPages(given).map(({ text }) => text);
  const characters = [taskText(given), ...shown].reduce((all, text) => all + text.length, 0);
  const needsWindows = characters > longTaskCharacters || (given.reading ?? 'whole') !== 'whole';
  const survey: ModelSurvey =
    resolved && models.length > 0
      ? await surveyServer(app, resolved, models, { loadsModels: needsWindows && !request.isEditing })
      : { findings: [], facts: new Map() };

  const documents = [taskText(given), given.systemPrompt, ...given.files.map(({ text }) => text), ...shown];
  const count = await createCounter(
    documents,
    requests.map((need) => wordingOf(need, given.language)).join('\n'),
    survey.tokenizer,
  );
  const fileTokens = new Map(given.files.map((file) => [file.name, count(file.text)]));
  if (requests.length === 0) return { findings: [], estimate: noModelCalls, fileTokens, offers: [] };

  const tariffs = new Map(
    [...survey.facts].map(([model, facts]) => [model, tariffOf(resolved?.baseUrl ?? '', facts)]),
  );
  const guessed = shown.reduce((all, text) => all + guessTokens(text), 0);
  const windows = named.map(
    (model) => [model, request.window ?? survey.facts.get(actual(model))?.window] as const,
  );
  const measures = measuresOf(request, {
    windows: Object.fromEntries(windows.flatMap(([model, window]) => (window ? [[model, window]] : []))),
    tokenScale: shown.reduce((all, text) => all + count(text), 0) / guessed || 1,
  });
  const inputs = { ...given, measures };
  const facts: EstimateFacts = {
    count,
    instructionsOf: request.instructionsOf,
    costOf: (model, tokens) => tariffs.get(actual(model))?.(tokens) ?? null,
    windowOf: (model) => own(measures.windows, model) ?? null,
    pastReplies: pastRepliesOf(latestRuns(app, request.chainId)),
  };
  const estimateWith = (settings: RunSettings): Estimate =>
    estimateRun(chain, { ...inputs, ...settings }, facts);
  const estimate = estimateWith({});
  const date = [...survey.facts.values()].find(({ priceDate }) => priceDate)?.priceDate;
  const age = date && note('assumed-listed-prices', { date });
  if (age) estimate.assumptions.push({ ...age, message: describe(age, 'en') });
  const { findings: ofFit, offers } = checkReading({ inputs, estimate, estimateWith, actual });
  const findings = resolved
    ? [
        ...(models.includes('') ? [finding('model-not-chosen', { baseUrl: resolved.baseUrl })] : []),
        ...survey.findings,
        ...ofFit,
        ...(survey.isOllama && !request.isEditing ? ollamaFindings(estimate, actual) : []),
        ...budgetFindings(estimate, survey, budget),
      ]
    : [finding('model-not-set-up'), ...ofFit];
  return { findings, estimate, fileTokens, offers, measures };
}
