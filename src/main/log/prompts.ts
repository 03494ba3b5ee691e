// Each prompt repeats the input and the history, so storing prompts whole would cost steps squared.
import { jsonEqual } from '../chain/json.ts';
import type { ChatMessage } from './chat.ts';
import type { PackedPrompt, PromptToken } from './events.ts';
import type { RunView } from './run-view.ts';

/** Enough to find a related prompt among those of steps that ran side by side. */
const promptsRemembered = 16;

export function tokensOf(messages: readonly ChatMessage[]): PromptToken[] {
  return messages.flatMap(({ content, ...head }) => [head, ...content]);
}

export function sharedLength(left: readonly PromptToken[], right: readonly PromptToken[]): number {
  const difference = left.findIndex((token, index) => !jsonEqual(token, right[index]));
  return difference < 0 ? left.length : difference;
}

export type PromptPacker = (effect: number, tokens: PromptToken[]) => PackedPrompt;

export function createPromptPacker(): PromptPacker {
  const recent: { effect: number; tokens: PromptToken[] }[] = [];
  return (effect, tokens) => {
    let base: PackedPrompt['base'];
    for (const earlier of recent) {
      const length = sharedLength(tokens, earlier.tokens);
      if (length > (base?.length ?? 0)) base = { effect: earlier.effect, length };
    }
    if (recent.push({ effect, tokens }) > promptsRemembered) recent.shift();
    return { base, rest: tokens.slice(base?.length ?? 0) };
  };
}

export function promptTokens(view: Pick<RunView, 'effects'>, effect: number): PromptToken[] {
  const slices: PromptToken[][] = [];
  let wanted = Infinity;
  let prompt = view.effects.get(effect)?.prompt;
  for (let current = effect; prompt;) {
    const inherited = prompt.base?.length ?? 0;
    slices.push(prompt.rest.slice(0, Math.max(0, wanted - inherited)));
    wanted = Math.min(wanted, inherited);
    // A base always comes earlier. Checking that keeps a damaged log from looping.
    if (!prompt.base || prompt.base.effect >= current) break;
    current = prompt.base.effect;
    prompt = view.effects.get(current)?.prompt;
  }
  return slices.reverse().flat();
}

/** The exact messages of a model request. */
export function promptOf(view: Pick<RunView, 'effects'>, effect: number): ChatMessage[] {
  const messages: ChatMessage[] = [];
  for (const token of promptTokens(view, effect)) {
    if (typeof token === 'object' && 'role' in token) messages.push({ ...token, content: [] });
    else messages.at(-1)?.content.push(token);
  }
  return messages;
}
