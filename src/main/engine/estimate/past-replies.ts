import type { RunView } from '../../log/run-view.ts';
import { exactly, span, type Range } from './range.ts';
import { replyTokens } from './tokens.ts';

/** The lengths of replies in tokens, by the numbers of their step from the top down: `3/1`. */
export type PastReplies = ReadonlyMap<string, Range>;

export function pastRepliesOf(views: Iterable<RunView>): PastReplies {
  const replies = new Map<string, Range>();
  for (const view of views) {
    for (const { execution, end } of view.effects.values()) {
      if (!end?.reply || end.error) continue;
      const place = execution.replace(/#\d+/g, '');
      const length = exactly(replyTokens(end.reply));
      replies.set(place, span([replies.get(place) ?? length, length]));
    }
  }
  return replies;
}
