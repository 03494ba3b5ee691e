// The least and the most that a run can ask of models, worked out from each step's `needs`.
import { nestedChains, type Chain, type Step } from '../../chain/chain.ts';
import { describe } from '../../messages/index.ts';
import { note, type Note } from '../../messages/notes/index.ts';
import { visibleTo } from '../reading/files.ts';
import { createPartCutter } from '../reading/index.ts';
import { filesShownToModels, needsOf } from '../registry.ts';
import { withChosenPages, type RunInputs, type ShownFile } from '../run-inputs.ts';
import type { RequestNeed } from '../step-type.ts';
import { flowOf, type Flow } from './flow.ts';
import { createPromptSizer } from './prompt-size.ts';
import { exactly, none, span, sum, times, type Range } from './range.ts';
import {
  assume,
  assumedReply,
  replyOf,
  requestTotals,
  type Asker,
  type EstimateFacts,
  type FilePrompt,
  type PromptEstimate,
  type Totals,
  type Walk,
} from './request-totals.ts';
import { checkerRequests, ownRequests } from './requests.ts';
import { tokensPerPicture } from './tokens.ts';

export type { EstimateFacts };

const assumedResult: Range = { least: 1, most: 200 };
/** The number, title and label of a history entry. */
const entryHead = exactly(12);

export interface Estimate {
  calls: Range;
  tokens: Range;
  promptTokens: Range;
  /** The part of the prompts that a server may read from its cache. */
  cachedTokens: Range;
  replyTokens: Range;
  /** In US dollars. Null if the price of any model is unknown. */
  cost: Range | null;
  /** The one that comes nearest to its model's window, or goes furthest past it. */
  largestPrompt: PromptEstimate | null;
  /** The most parts in which a step reads the files. 0 if none does. */
  parts: number;
  filePrompts: FilePrompt[];
  /** `message` is in English. */
  assumptions: (Note & { message: string })[];
}

function combine(all: readonly Totals[], merge: (ranges: Range[]) => Range): Totals {
  const of = (key: keyof Totals): Range => merge(all.map((totals) => totals[key]));
  return {
    calls: of('calls'),
    prompt: of('prompt'),
    cached: of('cached'),
    reply: of('reply'),
    cost: of('cost'),
  };
}

function repeated(totals: Totals, count: Range): Totals {
  return combine([totals], (ranges) => times(sum(ranges), count));
}

/** The size of what a step adds to the history. */
function resultOf(walk: Walk, step: Step, chain: Chain, path: readonly number[]): Range {
  const replies = ownRequests(step, chain).map((request) => replyOf(walk, request, path));
  if (replies.length > 0) return span(replies);
  if (nestedChains(step).length > 0) return { least: assumedResult.least, most: assumedReply.most };
  assume(walk, note('assumed-results', { most: assumedResult.most }));
  return assumedResult;
}

function stepTotals(walk: Walk, asker: Asker, chain: Chain, flow: Flow): Totals {
  const { step, path, shown } = asker;
  const totalsOf = (requests: RequestNeed[]): Totals[] =>
    requests.map((request) => requestTotals(walk, request, asker));
  // Of several nested chains, one is chosen.
  const nested = combine(
    nestedChains(step).map((inner) => chainTotals(walk, inner, path, shown)),
    span,
  );
  const { tools = [] } = needsOf(step, chain);
  const called = tools.flatMap(({ name, fallback, calls = { least: fallback ? 0 : 1, most: 1 } }) => {
    const tool = walk.chainTools.findLast((offered) => offered.name === name);
    // A chain can call only those that were offered before it.
    const within = tool && { ...walk, chainTools: walk.chainTools.slice(0, walk.chainTools.indexOf(tool)) };
    return within ? repeated(chainTotals(within, tool.chain, path, []), calls) : [];
  });
  const passes = flow.passes.get(step) ?? exactly(1);
  const most = passes.most * (1 + flow.replans);
  const cachedForGood = step.cache && !step.cache.key && !step.cache.ttl;
  const work = combine([...totalsOf(ownRequests(step, chain)), nested, ...called], sum);
  return combine(
    [
      repeated(work, { least: step.cache ? 1 : passes.least, most: cachedForGood ? 1 : most }),
      // A wave that sends a loop back is not judged.
      repeated(combine(totalsOf(checkerRequests(step, chain)), sum), { least: 1, most }),
    ],
    sum,
  );
}

function chainTotals(
  outer: Walk,
  chain: Chain,
  above: readonly number[],
  files: readonly ShownFile[],
): Totals {
  const walk = { ...outer, chainTools: [...outer.chainTools, ...chain.tools] };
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
      const asker = { step, path: [...above, step.number], written, shown: visibleTo(step, files) };
      totals.set(step, stepTotals(walk, asker, chain, flow));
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
  cachedTokens: none,
  replyTokens: none,
  cost: none,
  largestPrompt: null,
  parts: 0,
  filePrompts: [],
  assumptions: [],
};

export function estimateRun(chain: Chain, inputs: RunInputs, facts: EstimateFacts): Estimate {
  const files = withChosenPages(inputs);
  const walk: Walk = {
    inputs,
    facts,
    sizeOf: createPromptSizer(inputs, files, (text) => facts.count(text)),
    partsOf: createPartCutter(inputs, chain),
    chainTools: [],
    prompts: [],
    filePrompts: [],
    starts: new Set(),
    unpriced: new Set(),
    assumptions: new Map(),
  };
  const { calls, prompt, cached, reply, cost } = chainTotals(
    walk,
    chain,
    [],
    filesShownToModels(chain, files),
  );

  if (inputs.files.some((file) => file.imageUrl))
    assume(walk, note('assumed-pictures', { tokens: tokensPerPicture }));
  // With no model chosen there is no name to give, and a finding says so.
  const models = [...walk.unpriced].filter(Boolean).join(', ');
  if (models) assume(walk, note('assumed-no-price', { models }));
  if (cached.most > 0 && walk.unpriced.size === 0)
    assume(walk, note('assumed-cached', { tokens: cached.most }));
  assume(walk, note('assumed-no-retries'));
  return {
    calls,
    tokens: sum([prompt, reply]),
    promptTokens: prompt,
    cachedTokens: cached,
    replyTokens: reply,
    cost: walk.unpriced.size > 0 ? null : cost,
    largestPrompt: largestOf(walk.prompts),
    parts: walk.filePrompts.reduce((most, { parts }) => Math.max(most, parts), 0),
    filePrompts: walk.filePrompts,
    assumptions: [...walk.assumptions.values()].map((made) => ({
      ...made,
      message: describe(made, 'en'),
    })),
  };
}
