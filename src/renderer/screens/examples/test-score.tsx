// Where a test is shown as a batch, its score is said too, since “10 done” would pass for one.
import { useQuery } from '@tanstack/react-query';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Outputs } from '../../api/client.ts';
import { LinkButton } from '../../components/button.tsx';
import { paths } from '../../lib/route.ts';

type Batch = Pick<Outputs['batches']['get'], 'id' | 'kind' | 'chainId'>;

/** Undefined unless the batch is a test that has ended. */
export function useTestScore(batch: Batch | undefined): { text: string; isFull: boolean } | undefined {
  const { t } = useTranslation('examples');
  const input = { test: batch?.id ?? '' };
  const { data } = useQuery(api.examples.score.queryOptions({ input, enabled: batch?.kind === 'test' }));
  return data && !data.isRunning
    ? { text: t('test.passed', data), isFull: data.passed === data.total }
    : undefined;
}

export function TestScoreLink({ batch }: { batch: Batch }): ReactNode {
  const score = useTestScore(batch);
  return (
    score && (
      <LinkButton size="sm" icon={ListChecks} href={paths.chain(batch.chainId, { tab: 'examples' })}>
        {score.text}
      </LinkButton>
    )
  );
}
