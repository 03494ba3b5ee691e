/** How an answer is held against an example's expected one. */
export const matchWays = ['equals', 'contains', 'regex', 'fields', 'judge'] as const;
export type MatchWay = (typeof matchWays)[number];
