import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ArchiveRestore, CheckCheck, History, Trash2, Workflow } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform, type Outputs } from '../../api/client.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { confirm } from '../../components/dialog.tsx';
import { Item, Muted, Page } from '../../components/layout.tsx';
import { EmptyState, Loaded } from '../../components/states.tsx';
import { TimeAgo } from '../../components/time.tsx';
import { toast, withdrawLapsedUndos } from '../../components/toast.tsx';
import { follow, withProgress } from '../../components/with-progress.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { useCommands } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import styles from './bin.module.css';

interface Entry {
  kind: 'chains' | 'runs';
  id: string;
  name: string;
  task: string;
  startedAt?: number;
  deletedAt: number;
}

const keyOf = ({ kind, id }: Entry): string => `${kind} ${id}`;

function entriesOf({ chains, runs }: Outputs['housekeeping']['bin']['list']): Entry[] {
  return [
    ...chains.map(({ id, name, task, deletedAt }): Entry => ({
      kind: 'chains',
      id,
      name,
      task,
      deletedAt: deletedAt ?? 0,
    })),
    ...runs.map(({ id, chainName, taskPreview, startedAt, deletedAt }): Entry => ({
      kind: 'runs',
      id,
      name: chainName,
      task: taskPreview,
      startedAt,
      deletedAt: deletedAt ?? 0,
    })),
  ].sort((left, right) => right.deletedAt - left.deletedAt);
}

function itemsOf(entries: Entry[]): Record<Entry['kind'], string[]> {
  const idsOf = (kind: Entry['kind']): string[] =>
    entries.filter((entry) => entry.kind === kind).map(({ id }) => id);
  return { chains: idsOf('chains'), runs: idsOf('runs') };
}

export function BinScreen(): ReactNode {
  const { t } = useTranslation(['library', 'common']);
  const format = useFormat();
  const [limit, setLimit] = useState(200);
  const [activeKey, setActiveKey] = useState<string>();
  const [marked, setMarked] = useState<ReadonlySet<string>>(new Set());
  const bin = useQuery(
    api.housekeeping.bin.list.queryOptions({ input: { limit }, placeholderData: keepPreviousData }),
  );
  const entries = bin.data ? entriesOf(bin.data) : [];
  const total = (bin.data?.totals.chains ?? 0) + (bin.data?.totals.runs ?? 0);
  const markedEntries = entries.filter((entry) => marked.has(keyOf(entry)));
  const chosen =
    markedEntries.length > 0 ? markedEntries : entries.filter((entry) => keyOf(entry) === activeKey);

  function restore(some: Entry[]): void {
    perform(async () => {
      const moved = await client.housekeeping.bin.restore(itemsOf(some));
      toast(t('bin.restored', { count: some.length }), {
        undo: () => perform(() => client.housekeeping.delete(moved)),
      });
      setMarked(new Set());
    });
  }

  /** With no entries, everything. */
  function erase(some?: Entry[]): void {
    confirm({
      title: t('bin.eraseTitle', { count: some?.length ?? total }),
      description: t('bin.eraseQuestion'),
      action: t('bin.erase'),
      danger: true,
      run: () =>
        perform(async () => {
          const emptied = await withProgress(t('common:bulk.emptying'), (screen) =>
            follow(screen, (options) => client.housekeeping.bin.empty(some && itemsOf(some), options)),
          );
          withdrawLapsedUndos();
          if (!emptied) return toast(t('common:bulk.emptyingCancelled'));
          const { freedBytes } = emptied;
          toast(freedBytes > 0 ? t('bin.freed', { size: format.bytes(freedBytes) }) : t('bin.erased'));
        }),
    });
  }

  function markAll(): void {
    perform(async () => {
      setLimit(Math.max(limit, total));
      setMarked(new Set(entriesOf(await client.housekeeping.bin.list({ limit: total })).map(keyOf)));
    });
  }

  const selectAll = {
    label: t('bulk.all', { count: total }),
    icon: CheckCheck,
    shortcut: 'mod+a',
    disabled: markedEntries.length === total,
    run: markAll,
  };
  const ofChosen = [
    {
      label: t('bin.restore'),
      icon: ArchiveRestore,
      disabled: chosen.length === 0,
      run: () => restore(chosen),
    },
    {
      label: t('bin.erase'),
      icon: Trash2,
      shortcut: 'mod+delete',
      danger: true,
      disabled: chosen.length === 0,
      run: () => erase(chosen),
    },
  ];
  const ofAll = {
    label: t('bin.emptyIt'),
    icon: Trash2,
    danger: true,
    disabled: total === 0,
    run: () => erase(),
  };
  useCommands(t('common:nav.bin'), [selectAll, ...ofChosen, ofAll]);

  return (
    <Page
      title={t('common:nav.bin')}
      badge={
        total > 0 && (
          <Muted>
            {markedEntries.length > 0
              ? t('bin.marked', { count: markedEntries.length })
              : format.number(total)}
          </Muted>
        )
      }
      actions={[selectAll, ...(markedEntries.length > 0 ? ofChosen : [ofAll])].map(
        ({ label, icon, disabled, run }) =>
          !disabled && (
            <Button key={label} icon={icon} onClick={run}>
              {label}
            </Button>
          ),
      )}
    >
      <Loaded query={bin}>
        {() =>
          total === 0 ? (
            <EmptyState icon={Trash2} title={t('bin.empty')} description={t('bin.emptyAdvice')} />
          ) : (
            <VirtualList
              label={t('common:nav.bin')}
              takesFocus
              items={entries}
              total={total}
              keyOf={keyOf}
              rowHeight={59}
              activeKey={activeKey}
              onActivate={(entry) => setActiveKey(keyOf(entry))}
              onOpen={(entry) => restore([entry])}
              marked={marked}
              onMark={setMarked}
              onMarkAll={markAll}
              onEndReached={() => entries.length < total && setLimit(limit * 2)}
            >
              {(entry) => (
                <div className={styles.row}>
                  <Item
                    icon={entry.kind === 'chains' ? <Workflow /> : <History />}
                    title={
                      <>
                        {entry.name}{' '}
                        <Muted>
                          {entry.startedAt === undefined
                            ? t('bin.chain')
                            : t('bin.run', { date: format.dateTime(entry.startedAt) })}
                        </Muted>
                      </>
                    }
                    detail={<span className={styles.task}>{entry.task}</span>}
                    actions={
                      <>
                        <Muted>
                          <TimeAgo at={entry.deletedAt} />
                        </Muted>
                        <Button size="sm" tabIndex={-1} onClick={() => restore([entry])}>
                          {t('bin.restore')}
                        </Button>
                        <IconButton
                          size="sm"
                          tabIndex={-1}
                          icon={Trash2}
                          label={t('bin.erase')}
                          onClick={() => erase([entry])}
                        />
                      </>
                    }
                  />
                </div>
              )}
            </VirtualList>
          )
        }
      </Loaded>
    </Page>
  );
}
