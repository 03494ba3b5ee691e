import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleDollarSign, Download, Hash, LibraryBig, Play, Square, Trash2, Wallet } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describe } from '../../../main/messages/index.ts';
import { api, client, perform, type Outputs } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { confirm } from '../../components/dialog.tsx';
import { Page } from '../../components/layout.tsx';
import { Menu } from '../../components/menu.tsx';
import { Loaded } from '../../components/states.tsx';
import { Callout, Progress, StatusBadge, StatusIcon, toneOf, type Status } from '../../components/status.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { useCommands, type Command } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import { navigate, paths, setQuery, useRoute } from '../../lib/route.ts';
import { saveFile } from '../../lib/save-file.ts';
import { askForBudget } from '../run/budget-dialog.tsx';
import { Fact, Facts } from '../run/spending.tsx';
import { plainPreview } from '../runs/preview.ts';
import styles from './batches.module.css';

export type BatchSummary = Outputs['batches']['list'][number];
type Batch = Outputs['batches']['get'];
type BatchItem = Batch['items'][number];

export const batchState = ({ status }: BatchSummary): Status => (status === 'stopped' ? 'paused' : status);

function BatchActions({ batch }: { batch: Batch }): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const { id, status, chainId, budget = {} } = batch;
  const resume = useMutation(api.batches.resume.mutationOptions());
  const cancel = useMutation(api.batches.cancel.mutationOptions());
  const canResume = status === 'stopped' || status === 'failed';
  const hasBudget = Boolean(budget.maxTokens ?? budget.maxCost);
  const withBudget = (): void =>
    askForBudget({ budget, spent: batch, resume: (more) => resume.mutate({ id, budget: more }) });

  async function exportTable(): Promise<void> {
    const file = await client.batches.export({ id });
    saveFile(file.name, file);
  }
  async function remove(): Promise<void> {
    await client.batches.delete({ id });
    navigate(paths.batches(), { replace: true });
  }
  const others: Command[] = [
    { label: t('actions.openChain'), icon: LibraryBig, run: () => navigate(paths.chain(chainId)) },
    { label: t('actions.resumeWithBudget'), icon: Wallet, disabled: !canResume, run: withBudget },
    {
      label: t('batch.delete'),
      icon: Trash2,
      danger: true,
      disabled: status === 'running',
      run: () =>
        confirm({
          title: t('batch.deleteTitle'),
          description: t('batch.deleteHint'),
          action: t('common:delete'),
          danger: true,
          run: () => perform(remove),
        }),
    },
  ];
  useCommands(t('batches'), [
    { label: t('batch.export'), icon: Download, run: () => perform(exportTable) },
    ...others,
  ]);
  return (
    <>
      <Menu entries={others} />
      <Button
        variant={status === 'succeeded' ? 'primary' : 'secondary'}
        icon={Download}
        onClick={() => perform(exportTable)}
      >
        {t('batch.export')}
      </Button>
      {status === 'running' && (
        <Button icon={Square} busy={cancel.isPending} onClick={() => cancel.mutate({ id })}>
          {t('batch.stop')}
        </Button>
      )}
      {canResume && (
        <Button
          variant="primary"
          icon={Play}
          busy={resume.isPending}
          onClick={hasBudget && status === 'stopped' ? withBudget : () => resume.mutate({ id })}
        >
          {t(status === 'failed' ? 'batch.retry' : 'actions.resume')}
        </Button>
      )}
    </>
  );
}

function Summary({ batch }: { batch: Batch }): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const format = useFormat();
  const { counts, tokens, cost, source, createdAt, budget: { maxTokens, maxCost } = {} } = batch;
  const progress = t('batch.progress', { done: counts.succeeded, count: counts.all });
  const limits = [
    maxTokens && t('common:count.tokens', { count: maxTokens }),
    maxCost && format.dollars(maxCost),
  ].filter(Boolean);
  return (
    <div className={styles.summary}>
      <Facts>
        <strong>{progress}</strong>
        {counts.failed > 0 && <Fact>{t('batch.failed', { count: counts.failed })}</Fact>}
        {tokens !== null && <Fact icon={Hash}>{t('common:count.tokens', { count: tokens })}</Fact>}
        {tokens !== null && (
          <Fact icon={CircleDollarSign}>{cost === null ? t('spend.costUnknown') : format.dollars(cost)}</Fact>
        )}
        {limits.length > 0 && <Fact icon={Wallet}>{t('batch.budget', { amount: limits.join(', ') })}</Fact>}
        <Fact>{format.dateTime(createdAt)}</Fact>
        {source && <Fact>{source}</Fact>}
      </Facts>
      <Progress
        label={progress}
        value={counts.succeeded + counts.failed}
        max={counts.all}
        tone={toneOf(batchState(batch))}
      />
      {batch.status === 'stopped' && (
        <Callout tone="warning">{t(limits.length > 0 ? 'batch.stoppedWithLimit' : 'batch.stopped')}</Callout>
      )}
    </div>
  );
}

function ItemRow({ item: { label, status, answer, reasons } }: { item: BatchItem }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const state = status === 'refused' ? 'blocker' : status === 'binned' ? 'skipped' : status;
  const outcome = (): string =>
    answer === null
      ? reasons.map((reason) => describe(reason, format.language)).join(' ') || t(`status.${state}`)
      : plainPreview(answer.slice(0, 200));

  return (
    <div className={styles.item} data-answered={status === 'succeeded'}>
      <StatusIcon status={state} />
      <strong title={label}>{label}</strong>
      <p>{outcome()}</p>
    </div>
  );
}

function Items({ items }: { items: BatchItem[] }): ReactNode {
  const { t } = useTranslation('runs');
  const active = useRoute().query.get('item') ?? undefined;
  function open({ run, position }: BatchItem): void {
    setQuery({ item: position });
    if (run) navigate(paths.run(run.id));
  }
  return (
    <>
      <div className={styles.head} aria-hidden>
        <span />
        <span>{t('batch.item')}</span>
        <span>{t('answer.title')}</span>
      </div>
      <VirtualList
        label={t('batch.answers')}
        items={items}
        keyOf={({ position }) => String(position)}
        rowHeight={37}
        activeKey={active}
        onActivate={(item, by) => (by === 'pointer' ? open(item) : setQuery({ item: item.position }))}
        onOpen={open}
      >
        {(item) => <ItemRow item={item} />}
      </VirtualList>
    </>
  );
}

export function BatchPage({ id }: { id: string }): ReactNode {
  const { t } = useTranslation('runs');
  const query = useQuery(api.batches.get.queryOptions({ input: { id } }));
  const batch = query.data;
  return (
    <Page
      title={batch?.chainName ?? t('batches')}
      parent={{ label: t('batches'), href: paths.batches() }}
      badge={batch && <StatusBadge status={batchState(batch)} />}
      actions={batch && <BatchActions batch={batch} />}
    >
      <Loaded query={query}>
        {(loaded) => (
          <>
            <Summary batch={loaded} />
            <Items items={loaded.items} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
