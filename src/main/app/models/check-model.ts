import type { Chain } from '../../chain/chain.ts';
import { chooseSettings } from '../../chain/model-settings.ts';
import type { BudgetLimits } from '../../engine/estimate/budget.ts';
import { estimateRun, noModelCalls, type Estimate, type EstimateFacts } from '../../engine/estimate/index.ts';
import { pastRepliesOf } from '../../engine/estimate/past-replies.ts';
import { formatDollars } from '../../engine/estimate/prices.ts';
import { allRequests, wordingOf } from '../../engine/estimate/requests.ts';
import type { RunInputs } from '../../engine/run-inputs.ts';
import { readEvents } from '../../library/runs/contents.ts';
import { listRunRows } from '../../library/runs/list.ts';
import { viewOf } from '../../log/reducer.ts';
import type { RunView } from '../../log/run-view.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import type { App } from '../app.ts';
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
  instructionsOf?: EstimateFacts['instructionsOf'];
}

export interface ModelCheck {
  findings: Finding[];
  estimate: Estimate;
  /** By the file's name. */
  fileTokens: Map<string, number>;
}

const runsConsulted = 3;

function latestRuns({ library }: App, chainId: string | undefined): RunView[] {
  if (chainId === undefined) return [];
  const rows = listRunRows(library, { chainId, statuses: ['succeeded', 'failed'] }, { limit: runsConsulted });
  return rows.map(({ key }) => viewOf(readEvents(library, key).events));
}

function fitFindings({ largestPrompt }: Estimate, actual: (model: string) => string): Finding[] {
  if (!largestPrompt?.window) return [];
  const { tokens, window, step } = largestPrompt;
  const model = actual(largestPrompt.model);
  if (tokens.least >= window)
    return [{ ...finding('prompt-too-large', { tokens: tokens.least, window, model }), step }];
  if (tokens.most >= window)
    return [{ ...finding('prompt-may-not-fit', { tokens: tokens.most, window, model }), step }];
  return [];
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

/** Preflight's part about models. It reads the server's list of models, and calls none of them. */
export async function checkModel(app: App, request: ModelCheckRequest): Promise<ModelCheck> {
  const { chain, inputs, resolved, budget = {} } = request;
  const requests = allRequests(chain);
  const actual = (model: string): string => mappedModel(resolved?.mapping ?? [], model);
  const models = [
    ...new Set(requests.map(({ settings }) => actual(chooseSettings(settings, inputs.model).model))),
  ];
  const survey: ModelSurvey =
    resolved && models.length > 0
      ? await surveyServer(app, resolved, models)
      : { findings: [], facts: new Map() };

  const documents = [inputs.input, inputs.systemPrompt, ...inputs.files.map((file) => file.text)];
  const count = await createCounter(
    documents,
    requests.map((need) => wordingOf(need, inputs.language)).join('\n'),
    survey.tokenizer,
  );
  const fileTokens = new Map(inputs.files.map((file) => [file.name, count(file.text)]));
  if (requests.length === 0) return { findings: [], estimate: noModelCalls, fileTokens };

  const tariffs = new Map(
    [...survey.facts].map(([model, facts]) => [model, tariffOf(resolved?.baseUrl ?? '', facts)]),
  );
  const estimate = estimateRun(chain, inputs, {
    count,
    instructionsOf: request.instructionsOf,
    costOf: (model, tokens) => tariffs.get(actual(model))?.(tokens) ?? null,
    windowOf: (model) => survey.facts.get(actual(model))?.window ?? null,
    pastReplies: pastRepliesOf(latestRuns(app, request.chainId)),
  });
  if (!resolved) return { findings: [finding('model-not-set-up')], estimate, fileTokens };
  const findings = [
    ...(models.includes('') ? [finding('model-not-chosen', { baseUrl: resolved.baseUrl })] : []),
    ...survey.findings,
    ...fitFindings(estimate, actual),
    ...budgetFindings(estimate, survey, budget),
  ];
  return { findings, estimate, fileTokens };
}
