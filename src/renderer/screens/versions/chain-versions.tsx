import type { ReactNode } from 'react';

/** The Versions tab of a chain's page. It fills a column. */
export function ChainVersions(_props: { chainId: string }): ReactNode {
  return null;
}
