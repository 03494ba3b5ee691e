export interface Route {
  agent: string;
  tier: 'exact' | 'whole_word' | 'substring' | 'fallback_agent';
  /** The names that matched in the deciding tier, in the order found. */
  candidates: string[];
}

function wordsOf(text: string): string[] {
  // A word may hold hyphens, but not at its ends.
  return text.match(/[\p{L}\p{N}_](?:[\p{L}\p{N}_-]*[\p{L}\p{N}_])?/gu) ?? [];
}

/** The agent that a routing reply names. Undefined if it names none and there is no fallback. */
export function findRoute(
  reply: string,
  names: readonly string[],
  options: { allow_substring_match: boolean; fallback_agent: string | null },
): Route | undefined {
  const text = reply.trim().toLowerCase();
  const byFoldedName = Map.groupBy(names, (name) => name.toLowerCase());
  const tiers: [Route['tier'], string[]][] = [
    ['exact', byFoldedName.get(text) ?? []],
    ['whole_word', wordsOf(text).flatMap((word) => byFoldedName.get(word) ?? [])],
    [
      'substring',
      options.allow_substring_match ? names.filter((name) => text.includes(name.toLowerCase())) : [],
    ],
  ];
  for (const [tier, found] of tiers) {
    const [agent] = found;
    if (agent !== undefined) return { agent, tier, candidates: [...new Set(found)] };
  }
  const fallback = names.find((name) => name === options.fallback_agent);
  return fallback === undefined ? undefined : { agent: fallback, tier: 'fallback_agent', candidates: [] };
}
