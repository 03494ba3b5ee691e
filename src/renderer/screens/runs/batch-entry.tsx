import { useQuery } from '@tanstack/react-query';
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { StatusIcon } from '../../components/status.tsx';
import { TimeAgo } from '../../components/time.tsx';
import { nameOf } from '../../lib/choose-files.ts';
import { useProgressText } from '../batches/progress-text.ts';
import { batchState } from '../batches/use-batch.ts';
import { useTestScore } from '../examples/test-score.tsx';
import type { RunSummary } from './actions.ts';
import { useBriefCost } from './brief-cost.ts';
import styles from './runs.module.css';

/** All the runs of a batch as one row of the history, at the place of `run`, its last. */
export function BatchEntry({
  id,
  run,
  ofOneChain,
}: {
  id: string;
  run: RunSummary;
  ofOneChain: boolean;
}): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const { data: batch } = useQuery(api.batches.get.queryOptions({ input: { id } }));
  const progressOf = useProgressText();
  const costOf = useBriefCost();
  const score = useTestScore(batch);
  const state = batch ? batchState(batch) : run.status;
  const source = nameOf({ path: batch?.source ?? '' });
  const what = batch
    ? [t(`batch.entry.${batch.kind}`, { count: batch.counts.all }), source].filter(Boolean).join(' · ')
    : '';
  return (
    <div className={styles.row}>
      <span className={styles.folded}>
        <Layers />
      </span>
      <StatusIcon status={score?.isFull === false ? 'warning' : state} />
      <div className={styles.title}>
        <strong>{ofOneChain ? what : run.chainName}</strong>
        <span>{!ofOneChain && what}</span>
      </div>
      <small>
        <TimeAgo at={run.startedAt} />
      </small>
      <p>{score?.text ?? (batch && progressOf(batch))}</p>
      <small>{batch && costOf(batch)}</small>
    </div>
  );
}
