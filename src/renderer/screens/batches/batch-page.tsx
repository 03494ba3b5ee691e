import { useQuery } from '@tanstack/react-query';
import { TriangleAlert } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Button, LinkButton } from '../../components/button.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Page } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { Callout, Progress, StatusBadge, toneOf } from '../../components/status.tsx';
import { nameOf } from '../../lib/choose-files.ts';
import { useFormat } from '../../lib/format.ts';
import { paths } from '../../lib/route.ts';
import { TestScoreLink } from '../examples/test-score.tsx';
import { BatchActions } from './batch-actions.tsx';
import { BatchTable } from './batch-table.tsx';
import styles from './batches.module.css';
import { describeChanges, isOutOfBudget, updateBatch } from './going-on.tsx';
import { useProgressText } from './progress-text.ts';
import { batchState, sortWarnings, useRows, type Batch, type Warning } from './use-batch.ts';

function FolderNews({ batch: { id } }: { batch: Batch }): ReactNode {
  const { data, error } = useQuery({
    // Under `files`, which are looked at again when the window gets the focus back.
    queryKey: [['files', 'batch'], id],
    queryFn: ({ signal }) => client.batches.changes({ id }, { signal }),
    gcTime: 0,
  });
  if (error) return <Callout>{errorText(error)}</Callout>;
  const news = data && describeChanges(data);
  if (!news) return null;
  const action = (
    <Button size="sm" variant="primary" onClick={() => updateBatch({ id })}>
      {news.action}
    </Button>
  );
  return (
    <Callout tone="accent" title={news.title} actions={action}>
      {news.detail}
    </Callout>
  );
}

function CommonWarnings({ warnings }: { warnings: Warning[] }): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const title = t('batch.commonWarnings', { count: warnings.length });
  const show = (): void =>
    showDialog((close) => (
      <Dialog title={title} onClose={close}>
        {warnings.map((warning, index) => (
          <Callout key={index} tone="warning">
            {format.message(warning)}
          </Callout>
        ))}
      </Dialog>
    ));
  return (
    <Button size="sm" variant="ghost" icon={TriangleAlert} onClick={show}>
      {title}
    </Button>
  );
}

function Summary({ batch, warnings }: { batch: Batch; warnings: Warning[] }): ReactNode {
  const { t } = useTranslation(['runs', 'common', 'reading']);
  const format = useFormat();
  const progress = useProgressText()(batch);
  const { status, counts, tokens, cost, source, models, version, reading, pause, budget } = batch;
  const limits = [
    budget?.maxTokens && t('common:count.tokens', { count: budget.maxTokens }),
    budget?.maxCost && format.dollars(budget.maxCost),
  ].filter(Boolean);
  const facts = [
    ...models,
    t(batch.isDraft ? 'batch.draftOf' : 'batch.version', { version }),
    reading && reading !== 'whole' && t(`reading:ways.${reading}`),
    tokens !== null && (cost === null ? t('common:count.tokens', { count: tokens }) : format.dollars(cost)),
    limits.length > 0 && t('batch.budget', { amount: limits.join(', ') }),
    format.dateTime(batch.createdAt),
  ].filter(Boolean);
  const settings = !isOutOfBudget(batch) && (
    <LinkButton size="sm" href={paths.settings('models')}>
      {t('batch.modelSettings')}
    </LinkButton>
  );
  return (
    <div className={styles.summary}>
      <div className={styles.facts}>
        <strong>{progress}</strong>
        <span title={source}>{[nameOf({ path: source }), ...facts].filter(Boolean).join(' · ')}</span>
        {warnings.length > 0 && <CommonWarnings warnings={warnings} />}
      </div>
      {(status === 'running' || status === 'stopped') && (
        <Progress
          label={progress}
          value={counts.succeeded + counts.failed}
          max={counts.all}
          tone={toneOf(batchState(batch))}
        />
      )}
      {pause && status !== 'running' && (
        <Callout
          tone="warning"
          title={t(isOutOfBudget(batch) ? 'batch.pausedByBudget' : 'batch.pausedByServer')}
          actions={settings}
        >
          {format.message(pause)}
        </Callout>
      )}
      {batch.over === 'folder' && status !== 'running' && <FolderNews batch={batch} />}
    </div>
  );
}

function BatchBody({ batch }: { batch: Batch }): ReactNode {
  const rows = useRows(batch);
  const warnings = useMemo(() => sortWarnings(rows.data ?? []), [rows.data]);
  return (
    <>
      <Summary batch={batch} warnings={warnings.common} />
      <Loaded query={rows}>
        {(loaded) => <BatchTable batch={batch} rows={loaded} warnings={warnings} />}
      </Loaded>
    </>
  );
}

export function BatchPage({ id }: { id: string }): ReactNode {
  const { t } = useTranslation('runs');
  const query = useQuery(api.batches.get.queryOptions({ input: { id } }));
  const batch = query.data;
  const isUnfinished = batch?.status === 'running' || batch?.status === 'stopped';
  return (
    <Page
      title={batch?.chainName ?? t('batches')}
      parent={{ label: t('batches'), href: paths.batches() }}
      badge={
        isUnfinished ? <StatusBadge status={batchState(batch)} /> : batch && <TestScoreLink batch={batch} />
      }
      actions={batch && <BatchActions batch={batch} />}
    >
      <Loaded query={query}>{(loaded) => <BatchBody key={loaded.id} batch={loaded} />}</Loaded>
    </Page>
  );
}
