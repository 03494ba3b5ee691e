import { parseReference } from '../../chain/reference.ts';
import { finding, type Finding, type FindingCode } from '../../messages/findings/index.ts';
import type { ProgramUse } from '../ports/programs.ts';

export type Feeds = ProgramUse['feeds'];

export const feedsOf = (key: string, mapping: Record<string, string>): Feeds =>
  Object.entries(mapping).map(([name, source]) => ({ key: `${key}.${name}`, source }));

/** Those whose values only the run will tell, so that no approval can cover them. */
export const unforeseen = (feeds: Feeds): Feeds =>
  feeds.filter(({ source }) => parseReference(source).kind !== 'literal');

export function checkUnforeseen(
  code: Extract<FindingCode, `values-reach-${string}`>,
  feeds: Feeds,
): Finding[] {
  const sources = [...new Set(unforeseen(feeds).map(({ source }) => source))];
  return sources.length > 0 ? [finding(code, { sources: sources.join(', ') })] : [];
}
