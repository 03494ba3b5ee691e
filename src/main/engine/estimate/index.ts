// The least and the most that a run can ask of models, worked out from each step's `needs`.
import { nestedChains, type Chain, type Step } from '../../chain/chain.ts';
import { chooseSettings } from '../../chain/model-settings.ts';
import { describe } from '../../messages/index.ts';
import { note, type Note } from '../../messages/notes/index.ts';
import type { SkillUse } from '../ports/skills.ts';
import type { RunInputs } from '../run-inputs.ts';
import type { RequestNeed } from '../step-type.ts';
import { flowOf, type Flow } from './flow.ts';
import type { PastReplies } from './past-replies.ts';
import type { CostOf } from './prices.ts';
import { createPromptSizer, type PromptSizer, type WrittenText } from './prompt-size.ts';
import { atMost, exactly, none, span, sum, times, type Range } from './range.ts';
import { checkerRequests, ownRequests } from './requests.ts';
import { tokensPerPicture } from './tokens.ts';

const assumedReply: Range = { least: 20, most: 500 };
const assumedResult: Range = { least: 1, most: 200 };
/** The number, title and label of a history entry. */
const entryHead = exactly(12);

export interface EstimateFacts {
  count(text: string): number;
  costOf: CostOf;
  /** Null if unknown. */
  windowOf(model: string): number | null;
  pastReplies: PastReplies;
  /** What a model is shown of a skill. Undefined if it could not be read. */
  instructionsOf?: (skill: SkillUse) => string | undefined;
}

export interface PromptEstimate {
  tokens: Range;
  model: string;
  window: number | null;
  /** The step of the top chain. */
  step: number;
}

export interface Estimate {
  calls: Range;
  tokens: Range;
  promptTokens: Range;
  replyTokens: Range;
  /** In US dollars. Null if the price of any model is unknown. */
  cost: Range | null;
  /** The one that comes nearest to its model's window, or goes furthest past it. */
  largestPrompt: PromptEstimate | null;
  /** `message` is in English. */
  assumptions: (Note & { message: string })[];
}

type Totals = Record<'calls' | 'prompt' | 'reply' | 'cost', Range>;

/** What stays the same, and what is gathered, across one estimate. */
interface Walk {
  inputs: RunInputs;
  facts: EstimateFacts;
  sizeOf: PromptSizer;
  prompts: PromptEstimate[];
  unpriced: Set<string>;
  assumptions: Map<string, Note>;
}

function combine(all: readonly Totals[], merge: (ranges: Range[]) => Range): Totals {
  const of = (key: keyof Totals): Range => merge(all.map((totals) => totals[key]));
  return { calls: of('calls'), prompt: of('prompt'), reply: of('reply'), cost: of('cost') };
}

function repeated(totals: Totals, count: Range): Totals {
  return combine([totals], (ranges) => times(sum(ranges), count));
}

function assume(walk: Walk, assumption: Note): void {
  walk.assumptions.set(assumption.code, assumption);
}

function replyOf(walk: Walk, request: RequestNeed, path: readonly number[]): Range {
  const past = walk.facts.pastReplies.get(path.join('/'));
  assume(walk, past ? note('assumed-past-replies') : note('assumed-replies', assumedReply));
  const cap = chooseSettings(request.settings, walk.inputs.model).max_tokens;
  if (!cap || cap < 0) return past ?? assumedReply;
  return atMost(past ?? { least: assumedReply.least, most: cap }, cap);
}

function instructionsSize(walk: Walk, { skill }: RequestNeed): Range {
  if (!skill) return none;
  const instructions = walk.facts.instructionsOf?.(skill);
  if (instructions === undefined) assume(walk, note('assumed-no-skill-text'));
  return exactly(walk.facts.count(instructions ?? ''));
}

function requestTotals(
  walk: Walk,
  request: RequestNeed,
  path: readonly number[],
  written: WrittenText,
): Totals {
  const { model } = chooseSettings(request.settings, walk.inputs.model);
  const prompt = sum([walk.sizeOf(request, written), instructionsSize(walk, request)]);
  const reply = replyOf(walk, request, path);
  const costAt = (end: keyof Range): number => {
    const cost = walk.facts.costOf(model, { prompt: prompt[end], completion: reply[end], cached: 0 });
    if (cost === null) walk.unpriced.add(model);
    return cost ?? 0;
  };
  walk.prompts.push({ tokens: prompt, model, window: walk.facts.windowOf(model), step: path[0] ?? 0 });
  const cost = { least: costAt('least'), most: costAt('most') };
  return repeated({ calls: exactly(1), prompt, reply, cost }, request);
}

/** The size of what a step adds to the history. */
function resultOf(walk: Walk, step: Step, chain: Chain, path: readonly number[]): Range {
  const replies = ownRequests(step, chain).map((request) => replyOf(walk, request, path));
  if (replies.length > 0) return span(replies);
  if (nestedChains(step).length > 0) return { least: assumedResult.least, most: assumedReply.most };
  assume(walk, note('assumed-results', { most: assumedResult.most }));
  return assumedResult;
}

function stepTotals(
  walk: Walk,
  step: Step,
  chain: Chain,
  flow: Flow,
  path: number[],
  written: WrittenText,
): Totals {
  const totalsOf = (requests: RequestNeed[]): Totals[] =>
    requests.map((request) => requestTotals(walk, request, path, written));
  // Of several nested chains, one is chosen.
  const nested = combine(
    nestedChains(step).map((inner) => chainTotals(walk, inner, path)),
    span,
  );
  const passes = flow.passes.get(step) ?? exactly(1);
  const most = passes.most * (1 + flow.replans);
  const cachedForGood = step.cache && !step.cache.key && !step.cache.ttl;
  const work = combine([...totalsOf(ownRequests(step, chain)), nested], sum);
  return combine(
    [
      repeated(work, { least: step.cache ? 1 : passes.least, most: cachedForGood ? 1 : most }),
      // A wave that sends a loop back is not judged.
      repeated(combine(totalsOf(checkerRequests(step, chain)), sum), { least: 1, most }),
    ],
    sum,
  );
}

function chainTotals(walk: Walk, chain: Chain, above: readonly number[]): Totals {
  const flow = flowOf(chain);
  const results = new Map(
    chain.steps.map((step) => [step, resultOf(walk, step, chain, [...above, step.number])]),
  );
  const entryOf = (step: Step): Range => sum([entryHead, results.get(step) ?? none]);
  const repeatsOf = (step: Step): number => (flow.passes.get(step)?.most ?? 1) - 1;
  const fromLoops = sum(chain.steps.map((step) => times(entryOf(step), { least: 0, most: repeatsOf(step) })));
  const result = span([...results.values()]);
  const kept = walk.inputs.historyLimits?.maxEntries;

  if (fromLoops.most > 0) assume(walk, note('assumed-loops'));
  if (flow.replans > 0) assume(walk, note('assumed-replans', { count: flow.replans }));
  if (flow.ways.length > 1) assume(walk, note('assumed-branches'));

  const totals = new Map<Step, Totals>();
  let history = none;
  let looping = false;
  for (const wave of flow.waves) {
    if (!looping && wave.some((step) => repeatsOf(step) > 0))
      [looping, history] = [true, sum([history, fromLoops])];
    if (kept) history = { least: 0, most: Math.min(history.most, kept * (result.most + entryHead.most)) };
    for (const step of wave) {
      const written = { history, result, reply: results.get(step) ?? none };
      totals.set(step, stepTotals(walk, step, chain, flow, [...above, step.number], written));
    }
    history = sum([
      history,
      ...wave.map((step) => times(entryOf(step), { least: Number(flow.sure.has(step)), most: 1 })),
    ]);
  }
  const totalsOf = (way: ReadonlySet<Step>): Totals[] => [...way].flatMap((step) => totals.get(step) ?? []);
  return combine(
    flow.ways.map((way) => combine(totalsOf(way), sum)),
    span,
  );
}

/** A prompt that is sure not to fit comes first, then the one that may fill most of its window. */
function largestOf(prompts: readonly PromptEstimate[]): PromptEstimate | null {
  const share = ({ tokens, window }: PromptEstimate, end: keyof Range): number =>
    tokens[end] / (window ?? Number.MAX_SAFE_INTEGER);
  const end = prompts.some((prompt) => share(prompt, 'least') >= 1) ? 'least' : 'most';
  return prompts.reduce<PromptEstimate | null>(
    (largest, prompt) => (largest && share(largest, end) >= share(prompt, end) ? largest : prompt),
    null,
  );
}

export const noModelCalls: Estimate = {
  calls: none,
  tokens: none,
  promptTokens: none,
  replyTokens: none,
  cost: none,
  largestPrompt: null,
  assumptions: [],
};

export function estimateRun(chain: Chain, inputs: RunInputs, facts: EstimateFacts): Estimate {
  const sizeOf = createPromptSizer(chain, inputs, (text) => facts.count(text));
  const walk: Walk = { inputs, facts, sizeOf, prompts: [], unpriced: new Set(), assumptions: new Map() };
  const { calls, prompt, reply, cost } = chainTotals(walk, chain, []);

  if (inputs.files.some((file) => file.imageUrl))
    assume(walk, note('assumed-pictures', { tokens: tokensPerPicture }));
  // With no model chosen there is no name to give, and a finding says so.
  const models = [...walk.unpriced].filter(Boolean).join(', ');
  if (models) assume(walk, note('assumed-no-price', { models }));
  assume(walk, note('assumed-no-retries'));
  return {
    calls,
    tokens: sum([prompt, reply]),
    promptTokens: prompt,
    replyTokens: reply,
    cost: walk.unpriced.size > 0 ? null : cost,
    largestPrompt: largestOf(walk.prompts),
    assumptions: [...walk.assumptions.values()].map((made) => ({
      ...made,
      message: describe(made, 'en'),
    })),
  };
}
