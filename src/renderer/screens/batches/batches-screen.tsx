import { useQuery } from '@tanstack/react-query';
import { Layers, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { LinkButton } from '../../components/button.tsx';
import { Page } from '../../components/layout.tsx';
import { EmptyState, Loaded } from '../../components/states.tsx';
import { Progress, StatusIcon, toneOf } from '../../components/status.tsx';
import { TimeAgo } from '../../components/time.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { navigate, paths, useRoute } from '../../lib/route.ts';
import { BatchPage } from './batch-page.tsx';
import styles from './batches.module.css';
import { NewBatch } from './new-batch.tsx';
import { useProgressText } from './progress-text.ts';
import { batchState, type BatchSummary } from './use-batch.ts';

const pageSize = 50;

function BatchRow({ batch }: { batch: BatchSummary }): ReactNode {
  const { t } = useTranslation('runs');
  const { chainName, source, models, counts, createdAt } = batch;
  const progress = useProgressText()(batch);
  return (
    <div className={styles.batch}>
      <StatusIcon status={batchState(batch)} />
      <strong>{chainName}</strong>
      <Progress label={progress} value={counts.succeeded} max={counts.all} tone={toneOf(batchState(batch))} />
      <small>
        <TimeAgo at={createdAt} /> · {[source || t('batch.chosenFiles'), ...models].join(' · ')}
      </small>
      <small>{progress}</small>
    </div>
  );
}

function BatchList(): ReactNode {
  const { t } = useTranslation('runs');
  const [active, setActive] = useState<string>();
  const [limit, setLimit] = useState(pageSize);
  const query = useQuery(
    api.batches.list.queryOptions({ input: { limit }, placeholderData: (before) => before }),
  );
  const open = ({ id }: BatchSummary): void => navigate(paths.batches(id));
  const create = (
    <LinkButton variant="primary" icon={Plus} href={paths.batches(undefined, { new: 1 })}>
      {t('batch.new')}
    </LinkButton>
  );
  return (
    <Page title={t('batches')} actions={query.data?.length !== 0 && create}>
      <Loaded query={query}>
        {(batches) =>
          batches.length === 0 ? (
            <EmptyState icon={Layers} title={t('batch.empty')} description={t('batch.emptyHint')}>
              {create}
            </EmptyState>
          ) : (
            <VirtualList
              label={t('batches')}
              items={batches}
              keyOf={({ id }) => id}
              rowHeight={55}
              activeKey={active}
              onActivate={(batch, by) => (by === 'pointer' ? open(batch) : setActive(batch.id))}
              onOpen={open}
              onEndReached={() => batches.length === limit && setLimit(limit + pageSize)}
            >
              {(batch) => <BatchRow batch={batch} />}
            </VirtualList>
          )
        }
      </Loaded>
    </Page>
  );
}

export function BatchesScreen({ batchId }: { batchId?: string }): ReactNode {
  const { query } = useRoute();
  if (batchId) return <BatchPage id={batchId} />;
  return query.has('new') || query.has('chain') || query.has('again') ? (
    <NewBatch chainId={query.get('chain')} again={query.get('again')} />
  ) : (
    <BatchList />
  );
}
