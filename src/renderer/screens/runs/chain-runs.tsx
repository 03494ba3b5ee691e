import type { ReactNode } from 'react';

/** The Runs tab of a chain's page. It fills a column. */
export function ChainRuns(_props: { chainId: string }): ReactNode {
  return null;
}
