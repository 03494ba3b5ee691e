// What one kind of request of one step comes to.
import type { ChainTool, Step } from '../../chain/chain.ts';
import { chooseSettings } from '../../chain/model-settings.ts';
import { note, type Note } from '../../messages/notes/index.ts';
import type { SkillUse } from '../ports/skills.ts';
import type { PartCutter } from '../reading/index.ts';
import { promptRoom, shortestCachedStart } from '../reading/room.ts';
import type { RunInputs, ShownFile } from '../run-inputs.ts';
import type { RequestNeed } from '../step-type.ts';
import type { PastReplies } from './past-replies.ts';
import type { CostOf } from './prices.ts';
import type { PromptSize, PromptSizer, WrittenText } from './prompt-size.ts';
import { atMost, exactly, none, sum, times, type Range } from './range.ts';
import { planRequests, type PlannedRequests } from './reading.ts';

export const assumedReply: Range = { least: 20, most: 500 };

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

/** A request that shows documents, as it would be if it held them whole. */
export interface FilePrompt extends PromptEstimate {
  files: string[];
  fileTokens: number;
  /** The tokens that the files may take, at the least. */
  room: number;
  /** False if not even a part or a passage would fit. */
  hasRoom: boolean;
  /** 0 unless it is asked in parts. */
  parts: number;
}

/** The least cost is with `cached.most` tokens read from the server's cache, and the most with none. */
export type Totals = Record<'calls' | 'prompt' | 'cached' | 'reply' | 'cost', Range>;

/** What stays the same, and what is gathered, across one estimate. */
export interface Walk {
  inputs: RunInputs;
  facts: EstimateFacts;
  sizeOf: PromptSizer;
  partsOf: PartCutter;
  /** The chains that a step can call as tools, the nearest last. */
  chainTools: readonly ChainTool[];
  prompts: PromptEstimate[];
  filePrompts: FilePrompt[];
  /** The starts of prompts that have been sent. */
  starts: Set<string>;
  unpriced: Set<string>;
  assumptions: Map<string, Note>;
}

/** A step where it stands in the walk. */
export interface Asker {
  step: Step;
  path: readonly number[];
  written: WrittenText;
  shown: readonly ShownFile[];
}

export function assume(walk: Walk, assumption: Note): void {
  walk.assumptions.set(assumption.code, assumption);
}

export function replyOf(walk: Walk, request: RequestNeed, path: readonly number[]): Range {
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

/** The tokens of `count` such requests that an earlier one has left in the cache. Each type opens its prompts in its own way. */
function cachedTokens(
  { starts }: Walk,
  start: { opening: string; model: string; size: PromptSize },
  { shared, parts }: PlannedRequests,
  count: number,
): number {
  const { opening, model, size } = start;
  const tokens = shared + size.taskTokens * Math.max(1, parts);
  if (count === 0 || tokens / Math.max(1, parts) < shortestCachedStart) return 0;
  const key = JSON.stringify([opening, model, parts, size.files.map(({ name }) => name)]);
  const isFirst = !starts.has(key);
  starts.add(key);
  return tokens * (count - Number(isFirst));
}

export function requestTotals(walk: Walk, request: RequestNeed, asker: Asker): Totals {
  const { inputs, facts } = walk;
  const settings = chooseSettings(request.settings, inputs.model);
  const { model } = settings;
  const size = walk.sizeOf(request, asker.written, asker.shown);
  const { files, fileTokens } = size;
  const rest = sum([size.rest, instructionsSize(walk, request)]);
  const reply = replyOf(walk, request, asker.path);
  const planAt = (end: keyof Range): PlannedRequests =>
    planRequests(
      {
        files,
        fileTokens,
        rest: rest[end],
        reply: reply[end],
        settings,
        followsParts: request.followsUp ?? false,
      },
      inputs,
      walk.partsOf,
    );
  const plans = { least: planAt('least'), most: planAt('most') };
  // Earlier results may leave no room. The run then fails, so the most that it can cost is with the least of them.
  if (!plans.most.hasRoom) plans.most = plans.least;
  const atEach = (value: (plan: PlannedRequests, end: keyof Range) => number): Range => ({
    least: value(plans.least, 'least'),
    most: value(plans.most, 'most'),
  });

  const place = { model, window: facts.windowOf(model), step: asker.path[0] ?? 0 };
  walk.prompts.push({ ...place, tokens: atEach(({ prompts }) => Math.ceil(Math.max(...prompts))) });
  if (files.length > 0) {
    const { hasRoom, parts } = plans.least;
    const room = promptRoom(inputs, settings) - rest.most;
    const names = files.map(({ name }) => name);
    walk.filePrompts.push({
      ...place,
      tokens: sum([rest, exactly(fileTokens)]),
      files: names,
      fileTokens,
      room,
      hasRoom,
      parts,
    });
  }

  const opening = request.showsTask ? 'task' : asker.step.step_type;
  const cached = cachedTokens(walk, { opening, model, size }, plans.least, request.least);
  const calls = atEach(({ prompts }, end) => prompts.length * request[end]);
  const prompt = atEach(
    ({ prompts }, end) => Math.ceil(prompts.reduce((all, one) => all + one, 0)) * request[end],
  );
  const cost = atEach((_, end) => {
    // A price may depend on the length of one prompt, so it is asked for the mean one.
    const count = calls[end] || 1;
    const mean = (tokens: number): number => Math.floor(tokens / count);
    const tokens = {
      prompt: mean(prompt[end]),
      completion: reply[end],
      cached: end === 'least' ? mean(cached) : 0,
    };
    const each = facts.costOf(model, tokens);
    if (each === null) walk.unpriced.add(model);
    return (each ?? 0) * calls[end];
  });
  return { calls, prompt, cached: { least: 0, most: cached }, reply: times(reply, calls), cost };
}
