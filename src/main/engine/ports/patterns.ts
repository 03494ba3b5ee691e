/** A JavaScript regular expression. */
export interface Pattern {
  source: string;
  flags: string;
  /** It may prefer an empty match to a longer one. Its backreferences go by name. */
  reluctant?: boolean;
}

/** Matching can backtrack without end, so it runs where it can be stopped. Both calls reject after two seconds. */
export interface PatternPort {
  /** For each text, whether it holds a match. */
  test(pattern: Pattern, texts: string[], signal: AbortSignal): Promise<boolean[]>;
  /** Each match, followed by its groups. A group that took no part is empty. */
  findAll(pattern: Pattern, text: string, signal: AbortSignal): Promise<string[][]>;
}
