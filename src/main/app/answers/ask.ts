// A question about a run is put by running a chain of one step, which brings the engine's retries and budget.
import { parseChain } from '../../engine/registry.ts';
import type { ModelPort } from '../../engine/ports/model.ts';
import { addTotals, noTotals, type FollowUp } from '../../library/runs/follow-ups.ts';
import { addFollowUp } from '../../library/runs/rows.ts';
import { topScope, type RunEvent } from '../../log/events.ts';
import { isLive } from '../../log/run-status.ts';
import type { RunView } from '../../log/run-view.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { unworded } from '../../messages/index.ts';
import type { App } from '../app.ts';
import { loadRun, type LoadedRun } from '../history/load.ts';
import { openBudget, openModel } from '../models/index.ts';
import { mappedModel } from '../models/mapping.ts';
import { costsAt } from '../models/open-model.ts';
import { requireModel, type ResolvedModel } from '../models/resolve.ts';
import { surveyServer } from '../models/survey.ts';
import { runUnstored } from '../ports/run-unstored.ts';
import type { ResumeChoices } from '../preflight/request.ts';
import type { ProgressWatch } from '../streams.ts';
import { materialFor, type Material } from './material.ts';
import { spentIn } from './spent.ts';

export interface FollowUpRequest extends Pick<ResumeChoices, 'budget' | 'endpoint' | 'baseUrl' | 'model'> {
  run: string;
  question: string;
}

/** A piece of the reply. One that `isFirst` replaces what came before it, since a request can be sent again. */
export interface ReplyPiece {
  text: string;
  isFirst: boolean;
}

const temperature = 0.2;
const smallWindow = 8000;
const usualReplyTokens = 4000;
/** Tokens are guessed, and a model's own count can be this much higher. */
const margin = 1.2;

function modelFor(app: App, { setup, summary }: LoadedRun, request: FollowUpRequest): ResolvedModel {
  const own = setup.local?.endpoint;
  const resolved = requireModel(app, {
    baseUrl: request.baseUrl,
    endpoint: request.endpoint,
    model: request.model,
    chainId: summary.chainId ?? undefined,
    fallback: own && { baseUrl: own.baseUrl, endpoint: own.name, model: setup.inputs.model.model },
  });
  if (!resolved.model) throw new RepriseError('question-model-not-chosen', { baseUrl: resolved.baseUrl });
  return resolved;
}

/** Where the window is unknown, a prompt may be as long as the longest that the run got an answer to. */
async function promptRoom(app: App, { view }: LoadedRun, resolved: ResolvedModel): Promise<number> {
  const model = mappedModel(resolved.mapping, resolved.model);
  const window = (await surveyServer(app, resolved, [model], { loadsModels: true })).facts.get(model)?.window;
  if (window) return (window - Math.min(window / 4, usualReplyTokens)) / margin;
  return [...view.effects.values()].reduce(
    (most, { end }) => Math.max(most, (end?.reply?.usage?.prompt ?? 0) * margin),
    smallWindow,
  );
}

function send(
  app: App,
  { setup: { inputs } }: LoadedRun,
  { input, files, aim }: Material,
  { port, name }: { port: ModelPort; name: string },
  { signal, onProgress }: ProgressWatch<ReplyPiece>,
): Promise<RunView> {
  let streaming: number | undefined;
  function onEvent(event: RunEvent): void {
    if (event.type !== 'delta' || !event.delta.text) return;
    onProgress?.({ text: event.delta.text, isFirst: event.effect !== streaming });
    streaming = event.effect;
  }
  const { language, systemPrompt } = inputs;
  return runUnstored(app, {
    chain: parseChain({ steps: [{ number: 1, title: 'Q&A', aim }] }),
    inputs: { input, files, language, systemPrompt, model: { model: name, temperature, max_tokens: null } },
    model: port,
    onEvent,
    signal,
  });
}

/** Asks about a run that has ended, and keeps the question with it. Of one that gets no reply, only the cost stays. */
export async function askAboutRun(
  app: App,
  request: FollowUpRequest,
  watch: ProgressWatch<ReplyPiece> = {},
): Promise<FollowUp> {
  const { signal } = watch;
  const question = request.question.trim();
  if (!question) throw new RepriseError('question-empty');
  const run = loadRun(app, request.run);
  if (isLive(run.summary.status)) throw new RepriseError('run-still-going', { run: run.summary.id });
  const resolved = modelFor(app, run, request);
  const name = resolved.model;
  const port = openModel(app, resolved, { budget: openBudget(request.budget ?? {}) });
  const costOf = costsAt(app, resolved);
  const asked = { question, askedAt: Date.now(), model: name };
  let spent = noTotals;

  async function askWithin(tokens: number): Promise<Pick<FollowUp, 'answer' | 'passages'>> {
    const material = await materialFor(app, run, question, Math.floor(tokens), signal);
    const view = await send(app, run, material, { port, name }, watch);
    spent = addTotals(spent, spentIn(view, costOf));
    signal?.throwIfAborted();
    const [step] = view.executions.values();
    const answer = step?.outcome?.result.trim();
    if (answer) return { answer, passages: material.passages };
    if (step?.effects.at(-1)?.end?.error?.tooLong) return askWithin(material.tokens / 2);
    const stop = view.chains.get(topScope)?.stop;
    const cause = (stop?.reason === 'budget' ? stop : step?.failure) ?? { message: '' };
    throw new RepriseError('question-failed', { cause: unworded(cause) });
  }

  async function keep(reply: Pick<FollowUp, 'answer' | 'passages'>): Promise<FollowUp> {
    const followUp = { ...asked, ...reply, ...spent };
    await app.library.whenFree(() => addFollowUp(app.library, run.summary.id, followUp));
    app.changes.publish('runs');
    return followUp;
  }

  return promptRoom(app, run, resolved)
    .then(askWithin)
    .then(keep, async (error: unknown) => {
      if (spent.tokens !== null) await keep({ answer: '', passages: null });
      throw signal?.aborted ? new RepriseError('question-cancelled') : error;
    });
}
