import { keepPreviousData, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { FileDown, LibraryBig, PackageOpen, SearchX, SquarePen, Star } from 'lucide-react';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform } from '../../api/client.ts';
import { Button, LinkButton } from '../../components/button.tsx';
import { useWindowTitle } from '../../components/layout.tsx';
import { EmptyState, Loaded } from '../../components/states.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { paths, setQuery, useRoute } from '../../lib/route.ts';
import { ChainPage } from '../chain/chain-page.tsx';
import { chooseAndImport } from '../import/import-files.tsx';
import { BulkPanel } from './bulk-panel.tsx';
import { ChainRow } from './chain-row.tsx';
import { FilterBar } from './filter-bar.tsx';
import { filterInput, filterPath, useFilter, type LibraryFilter } from './filter.ts';
import styles from './library.module.css';

const noKeys: ReadonlySet<string> = new Set();

function EmptyLibrary(): ReactNode {
  const { t } = useTranslation(['library', 'common']);
  return (
    <EmptyState icon={LibraryBig} title={t('empty.title')} description={t('empty.advice')}>
      <LinkButton variant="primary" icon={PackageOpen} href={paths.welcome()}>
        {t('common:create.starters')}
      </LinkButton>
      <Button icon={FileDown} onClick={() => chooseAndImport()}>
        {t('common:create.importFiles')}
      </Button>
      <LinkButton icon={SquarePen} href={paths.editor()}>
        {t('common:create.new')}
      </LinkButton>
    </EmptyState>
  );
}

function NoMatch({ filter: { favourites, search, tags, excluded } }: { filter: LibraryFilter }): ReactNode {
  const { t } = useTranslation('library');
  if (favourites && !search && tags.length + excluded.length === 0) {
    return (
      <EmptyState icon={Star} title={t('empty.noFavourites')} description={t('empty.noFavouritesAdvice')} />
    );
  }
  return (
    <EmptyState icon={SearchX} title={t('empty.noMatch')} description={t('empty.noMatchAdvice')}>
      <LinkButton href={paths.library()}>{t('empty.showAll')}</LinkButton>
    </EmptyState>
  );
}

/** The chain in the address; with none, the one that has taken the last one's place, as after a deletion. */
function useChosenId(
  named: string | null,
  chains: readonly { id: string }[],
  filter: LibraryFilter,
): string | undefined {
  const under = filterPath(filter);
  const [last, setLast] = useState({ under, index: 0 });
  const found = chains.findIndex(({ id }) => id === named);
  const remembered = last.under === under ? last.index : 0;
  const index = found < 0 ? remembered : found;
  if (last.under !== under || last.index !== index) setLast({ under, index });
  return named ?? chains[Math.min(index, chains.length - 1)]?.id;
}

/** No action may reach a chain that is out of sight: a change of filter forgets the marks, and a chain that leaves the list loses its own. */
function useMarks(filter: LibraryFilter): [ReadonlySet<string>, (keys: ReadonlySet<string>) => void] {
  const under = filterPath(filter);
  const [marks, setMarks] = useState({ under, keys: noKeys });
  const { data: listed } = useQuery(
    api.chains.ids.queryOptions({ input: filterInput(filter), enabled: marks.keys.size > 0 }),
  );
  const [checked, setChecked] = useState(listed);
  if (marks.under !== under) setMarks({ under, keys: noKeys });
  else if (listed && listed !== checked) {
    setChecked(listed);
    setMarks({ under, keys: new Set(listed.filter((id) => marks.keys.has(id))) });
  }
  return [marks.keys, (keys) => setMarks({ under, keys })];
}

export function LibraryScreen(): ReactNode {
  const { t } = useTranslation(['library', 'common']);
  const { query } = useRoute();
  const filter = useFilter();
  const [marked, setMarked] = useMarks(filter);
  const listPane = useRef<HTMLDivElement>(null);
  const detailPane = useRef<HTMLDivElement>(null);
  const counts = useQuery(api.chains.counts.queryOptions());
  const list = useInfiniteQuery(
    api.chains.list.infiniteOptions({
      input: (offset: number) => ({ ...filterInput(filter), sort: filter.sort, offset }),
      initialPageParam: 0,
      getNextPageParam: (page) => page.nextOffset,
      placeholderData: keepPreviousData,
    }),
  );
  const chains = useMemo(() => list.data?.pages.flatMap((page) => page.chains) ?? [], [list.data]);
  const total = list.data?.pages[0]?.total ?? 0;
  const chainId = useChosenId(query.get('chain'), chains, filter);
  const title = t(filter.favourites ? 'common:nav.favourites' : 'common:nav.library');
  useWindowTitle(title);

  if (counts.data?.all === 0 && !query.has('chain')) return <EmptyLibrary />;

  // A narrow window has room for one pane. `list` keeps it on the list while the arrow keys choose a chain.
  const choose = (chain: string, stayOnList: boolean): void =>
    setQuery({ chain, step: null, list: stayOnList ? 1 : null });
  const markAll = (): void =>
    perform(async () => setMarked(new Set(await client.chains.ids(filterInput(filter)))));
  const narrowPane = query.has('chain') && !query.has('list') ? 'detail' : 'list';

  return (
    <div className={styles.library} data-narrow={marked.size > 0 ? 'both' : narrowPane}>
      <div ref={listPane} className={styles.listPane}>
        <h1 className="visually-hidden">{title}</h1>
        <FilterBar
          filter={filter}
          onLeave={() => listPane.current?.querySelector<HTMLElement>('[role=grid]')?.focus()}
        />
        <output className="visually-hidden">{list.data && t('common:count.chains', { count: total })}</output>
        <Loaded query={list} rows={8}>
          {() =>
            chains.length === 0 ? (
              <NoMatch filter={filter} />
            ) : (
              <VirtualList
                label={t('chains')}
                takesFocus
                items={chains}
                total={total}
                keyOf={(chain) => chain.id}
                rowHeight={57}
                activeKey={chainId}
                onActivate={(chain, by) => choose(chain.id, by === 'keyboard')}
                onOpen={(chain) => {
                  choose(chain.id, false);
                  requestAnimationFrame(() => detailPane.current?.focus());
                }}
                marked={marked}
                onMark={setMarked}
                onMarkAll={markAll}
                onEndReached={() => list.hasNextPage && void list.fetchNextPage({ cancelRefetch: false })}
              >
                {(chain) => <ChainRow chain={chain} />}
              </VirtualList>
            )
          }
        </Loaded>
      </div>
      <div
        ref={detailPane}
        className={styles.detailPane}
        tabIndex={-1}
        // An edit can move the chain in the list, and the page must stay on it.
        onFocusCapture={() => query.has('chain') || marked.size > 0 || setQuery({ chain: chainId })}
      >
        {marked.size > 0 ? (
          <BulkPanel ids={[...marked]} total={total} onMarkAll={markAll} onClear={() => setMarked(noKeys)} />
        ) : (
          chainId && <ChainPage chainId={chainId} />
        )}
      </div>
    </div>
  );
}
