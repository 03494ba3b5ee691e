// How much of a model's window a prompt may take. A run and its estimate both go by these numbers.
import type { Chain } from '../../chain/chain.ts';
import { own } from '../../chain/json.ts';
import { chooseSettings, type ModelSettings } from '../../chain/model-settings.ts';
import type { TokenCounter } from '../../reading/excerpts.ts';
import { guessTokens } from '../estimate/tokens.ts';
import { taskText, type RunInputs } from '../run-inputs.ts';

/** A server may count this many times what was guessed. */
const roughness = 1.1;
/** Reprise's own words in a request for a part. */
const framingTokens = 200;
const mostForReply = 4096;
const mostForStep = 8000;

/** Less of the files than this is not worth a request. */
export const smallestPortion = 100;
/** A shorter start of a prompt is not worth waiting for, and some servers do not cache it. */
export const shortestCachedStart = 2000;

export const scaledCounter =
  (scale = 1): TokenCounter =>
  (text) =>
    Math.ceil(guessTokens(text) * scale);

export const windowOf = ({ measures }: RunInputs, model: string): number =>
  own(measures?.windows ?? {}, model) ?? Infinity;

/** The longest prompt that leaves room for its reply. */
export function promptRoom(inputs: RunInputs, { model, max_tokens: cap }: ModelSettings): number {
  const window = windowOf(inputs, model);
  const reply = cap && cap > 0 ? cap : Math.min(window / 8, mostForReply);
  return Math.floor((window - reply) / roughness);
}

/** It depends on no one step, so that all are shown the same parts. It leaves room for a step's text and earlier results. */
export function partSize(inputs: RunInputs, top: Chain, model: string): number {
  const { max_tokens } = chooseSettings([top.default_llm_config], inputs.model);
  const task = scaledCounter(inputs.measures?.tokenScale)(inputs.systemPrompt + taskText(inputs));
  const forStep = Math.min(windowOf(inputs, model) / 8, mostForStep);
  const size = promptRoom(inputs, { ...inputs.model, model, max_tokens }) - task - framingTokens - forStep;
  return Math.max(smallestPortion, Math.floor(size));
}

/** What the files may take of a prompt in which all else leaves `room`. */
export const filesRoom = ({ reading, passageTokens = Infinity }: RunInputs, room: number): number =>
  reading === 'passages' ? Math.min(room, Math.max(passageTokens, smallestPortion)) : room;
