import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { GitCompareArrows, History, Search, SearchX, Trash2, X } from 'lucide-react';
import { useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { jsonEqual } from '../../../main/chain/json.ts';
import { isLive } from '../../../main/log/run-status.ts';
import { api, type Inputs } from '../../api/client.ts';
import { Button, IconButton, LinkButton } from '../../components/button.tsx';
import { Muted } from '../../components/layout.tsx';
import { EmptyState, Loaded } from '../../components/states.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { useCommands } from '../../lib/commands.ts';
import { navigate, paths, setQuery, useRoute } from '../../lib/route.ts';
import { chordOf } from '../../lib/shortcuts.ts';
import { compareRuns, deleteRuns, type ListedRun, type RunSummary } from './actions.ts';
import { BatchEntry } from './batch-entry.tsx';
import { FilterBar } from './filter-bar.tsx';
import { listInput, noFilter, useFilter } from './filter.ts';
import { RunRow } from './run-row.tsx';
import styles from './runs.module.css';

function deleteEnded(runs: readonly RunSummary[]): void {
  const ids = runs.filter(({ status }) => !isLive(status)).map(({ id }) => id);
  if (ids.length > 0) deleteRuns(ids);
}

function MarkedBar({ runs, onClear }: { runs: RunSummary[]; onClear: () => void }): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const [one, other] = runs;
  const compare = {
    label: t('actions.compare'),
    icon: GitCompareArrows,
    shortcut: 'c',
    disabled: runs.length !== 2,
    run: () => one && other && compareRuns(one, other),
  };
  useCommands(t('title'), [compare]);
  return (
    <div className={styles.marked}>
      <output>{t('list.marked', { count: runs.length })}</output>
      <Muted>{compare.disabled && t('list.markTwo')}</Muted>
      <Button variant="primary" icon={compare.icon} disabled={compare.disabled} onClick={compare.run}>
        {compare.label}
      </Button>
      <Button
        icon={Trash2}
        disabled={runs.every(({ status }) => isLive(status))}
        onClick={() => deleteEnded(runs)}
      >
        {t('common:delete')}
      </Button>
      <IconButton icon={X} label={t('list.unmark')} onClick={onClear} />
    </div>
  );
}

function Rows({
  runs,
  ofOneChain,
  onEndReached,
}: {
  runs: ListedRun[];
  ofOneChain: boolean;
  onEndReached: () => void;
}): ReactNode {
  const { t } = useTranslation('runs');
  const active = useRoute().query.get('runAt') ?? undefined;
  const [marked, setMarked] = useState<ReadonlySet<string>>(new Set());
  // A batch's entry stands for many runs, so nothing that is done to one run applies to it.
  const single = runs.filter(({ foldedBatch }) => !foldedBatch);
  const markedRuns = single.filter(({ id }) => marked.has(id));

  function open({ id, foldedBatch }: ListedRun): void {
    setQuery({ runAt: id });
    navigate(foldedBatch ? paths.batches(foldedBatch) : paths.run(id));
  }

  // Not a command: beside a chain, the same key deletes the chain unless the focus is here.
  function onKeyDown(event: KeyboardEvent): void {
    if (!/^(mod\+)?delete$/.test(chordOf(event.nativeEvent))) return;
    event.preventDefault();
    if (!event.repeat)
      deleteEnded(markedRuns.length > 0 ? markedRuns : single.filter(({ id }) => id === active));
  }

  return (
    <div
      className={styles.rows}
      role="presentation"
      data-marking={markedRuns.length > 0}
      onKeyDown={onKeyDown}
    >
      <VirtualList
        label={t('title')}
        items={runs}
        keyOf={({ id }) => id}
        rowHeight={55}
        activeKey={active}
        onActivate={(run, by) => (by === 'pointer' ? open(run) : setQuery({ runAt: run.id }))}
        onOpen={open}
        marked={marked}
        onMark={setMarked}
        onEndReached={onEndReached}
      >
        {(run) =>
          run.foldedBatch ? (
            <BatchEntry id={run.foldedBatch} run={run} ofOneChain={ofOneChain} />
          ) : (
            <RunRow
              run={run}
              ofOneChain={ofOneChain}
              isMarked={marked.has(run.id)}
              onMark={() => setMarked(marked.symmetricDifference(new Set([run.id])))}
            />
          )
        }
      </VirtualList>
      {markedRuns.length > 0 && <MarkedBar runs={markedRuns} onClear={() => setMarked(new Set())} />}
    </div>
  );
}

/** All runs, or one chain's, newest first, under their filters. */
export function RunList({ chainId }: { chainId?: string }): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const [filter, setFilter] = useFilter();
  const frame = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const ofOneChain = chainId !== undefined;
  const query = useInfiniteQuery(
    api.runs.list.infiniteOptions({
      input: (after: Inputs['runs']['list']['after']) => ({
        ...listInput({ ...filter, chain: chainId ?? filter.chain }),
        after,
      }),
      initialPageParam: undefined,
      getNextPageParam: (page) => page.next ?? undefined,
      placeholderData: keepPreviousData,
    }),
  );
  const runs = useMemo(() => query.data?.pages.flatMap((page) => page.runs) ?? [], [query.data]);
  useCommands(t('title'), [
    {
      label: t('filter.search'),
      icon: Search,
      shortcut: '/',
      disabled: ofOneChain,
      run: () => field.current?.select(),
    },
  ]);

  function leaveSearch(event: KeyboardEvent): void {
    if ((event.key !== 'ArrowDown' && event.key !== 'Enter') || event.nativeEvent.isComposing) return;
    event.preventDefault();
    setQuery({ runAt: runs[0]?.id });
    frame.current?.querySelector<HTMLElement>('[role=grid]')?.focus();
  }

  const nothing = jsonEqual(filter, noFilter) ? (
    <EmptyState
      icon={History}
      title={t('list.empty')}
      description={t(ofOneChain ? 'list.emptyChainHint' : 'list.emptyHint')}
    >
      {!ofOneChain && <LinkButton href={paths.library()}>{t('common:nav.library')}</LinkButton>}
    </EmptyState>
  ) : (
    <EmptyState icon={SearchX} title={t('list.noMatch')} description={t('list.noMatchHint')}>
      <Button onClick={() => setFilter(noFilter)}>{t('filter.clear')}</Button>
    </EmptyState>
  );
  return (
    <div ref={frame} className={styles.list}>
      <FilterBar
        filter={filter}
        onChange={setFilter}
        ofOneChain={ofOneChain}
        search={{ ref: field, onKeyDown: leaveSearch }}
      />
      <Loaded query={query}>
        {() =>
          runs.length === 0 ? (
            nothing
          ) : (
            <Rows
              runs={runs}
              ofOneChain={ofOneChain}
              onEndReached={() => void (query.hasNextPage && query.fetchNextPage({ cancelRefetch: false }))}
            />
          )
        }
      </Loaded>
    </div>
  );
}
