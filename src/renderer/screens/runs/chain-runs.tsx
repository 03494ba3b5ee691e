import type { ReactNode } from 'react';
import { RunList } from './run-list.tsx';

/** The Runs tab of a chain's page. It fills a column. */
export function ChainRuns({ chainId }: { chainId: string }): ReactNode {
  return <RunList key={chainId} chainId={chainId} />;
}
