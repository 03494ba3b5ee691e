import { SearchX, Search } from 'lucide-react';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../components/button.tsx';
import { SearchField, Segmented } from '../../components/field.tsx';
import { Muted, Toolbar } from '../../components/layout.tsx';
import { EmptyState } from '../../components/states.tsx';
import { useCommands } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import { setQuery, useQueryChoice, useRoute } from '../../lib/route.ts';
import styles from './batches.module.css';
import { columnsFor } from './columns.ts';
import { Grid, type Cursor } from './grid.tsx';
import { RowPanel } from './row-panel.tsx';
import {
  needsLook,
  needsSomething,
  useSourceMarks,
  type Batch,
  type BatchRow,
  type Warnings,
} from './use-batch.ts';
import { clearFilters, useShownRows } from './use-view.ts';

interface TableProps {
  batch: Batch;
  rows: BatchRow[];
  warnings: Warnings;
}

function TableBar({
  batch,
  rows,
  warnings,
  shown,
  onClear,
}: TableProps & { shown: number; onClear: () => void }): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const search = useRoute().query.get('search') ?? '';
  const [show, setShow] = useQueryChoice('show', ['all', 'trouble', 'doubt']);
  const field = useRef<HTMLInputElement>(null);
  const isLooking = useSourceMarks(batch.id, rows);
  const counts = useMemo(
    () => ({
      all: rows.length,
      trouble: rows.filter(needsSomething).length,
      doubt: rows.filter((row) => needsLook(row, warnings)).length,
    }),
    [rows, warnings],
  );
  const options = (['all', 'trouble', 'doubt'] as const)
    .filter((value) => value === show || counts[value] > 0)
    .map((value) => ({ value, label: `${t(`batch.show.${value}`)} ${format.number(counts[value])}` }));
  useCommands(t('batches'), [
    { label: t('batch.search'), icon: Search, shortcut: '/', run: () => field.current?.select() },
  ]);
  return (
    <Toolbar className={styles.tools}>
      <SearchField
        ref={field}
        label={t('batch.search')}
        value={search}
        onChange={(text) => setQuery({ search: text })}
      />
      {isLooking && batch.status !== 'running' && <Muted>{t('batch.looking')}</Muted>}
      {shown < counts[show] && (
        <Button size="sm" variant="ghost" onClick={onClear}>
          {t('batch.filter.clear', { shown, all: rows.length })}
        </Button>
      )}
      {options.length > 1 && (
        <Segmented label={t('batch.show.label')} value={show} options={options} onChange={setShow} />
      )}
    </Toolbar>
  );
}

export function BatchTable({ batch, rows, warnings }: TableProps): ReactNode {
  const { t } = useTranslation(['runs', 'answer']);
  const { language } = useFormat();
  const { table, promised } = batch;
  const columns = useMemo(
    () => columnsFor({ table, promised }, rows, language),
    [table, promised, rows, language],
  );
  const shown = useShownRows(rows, columns, warnings);
  const grid = useRef<HTMLDivElement>(null);
  const { query } = useRoute();
  // The open row is in the address. The cursor is not, since a held key would rewrite it too often.
  const [last, setLast] = useState<{ position?: number; column?: string; index: number }>({ index: 0 });
  const [editing, setEditing] = useState<string>();
  const open = rows.find(({ position }) => String(position + 1) === query.get('row'));
  const position = open?.position ?? last.position;
  const columnId = open ? query.get('column') : last.column;
  const cursor = {
    row: shown.findIndex((row) => row.position === position),
    column: Math.max(
      0,
      columns.findIndex(({ id }) => id === columnId),
    ),
  };

  function go(
    index: number,
    row: BatchRow | undefined,
    column: string | undefined,
    how?: 'open' | 'edit',
  ): void {
    if (!row) return;
    setLast({ position: row.position, column, index });
    setEditing(how === 'edit' ? `${row.position} ${column}` : undefined);
    if (open || how) setQuery({ row: row.position + 1, column, value: null, source: null });
  }
  const goTo = (to: Cursor, how?: 'open' | 'edit'): void =>
    go(to.row, shown[to.row], columns[to.column]?.id, how);
  const stepTo = (index: number): (() => void) | undefined =>
    shown[index] && (() => goTo({ ...cursor, row: index }));
  const focusGrid = (): void => grid.current?.focus({ preventScroll: true });
  // A row that has been put right may have left the list, and the next has then taken its place.
  const at = cursor.row < 0 ? last.index : cursor.row;

  function close(): void {
    setLast({ position, column: columnId ?? undefined, index: at });
    setQuery({ row: null, column: null, value: null, source: null });
    requestAnimationFrame(focusGrid);
  }

  return (
    <>
      <TableBar
        batch={batch}
        rows={rows}
        warnings={warnings}
        shown={shown.length}
        onClear={() => clearFilters(columns)}
      />
      <div className={styles.split} data-open={open !== undefined} data-empty={shown.length === 0}>
        <Grid
          ref={grid}
          rows={shown}
          columns={columns}
          warnings={warnings}
          cursor={cursor}
          isNarrow={open !== undefined}
          onMove={goTo}
          onOpen={(to, how) => goTo(to, how ?? 'open')}
        />
        {shown.length === 0 && !open && (
          <EmptyState icon={SearchX} title={t('batch.noMatch')}>
            <Button onClick={() => clearFilters(columns)}>{t('batch.showAll')}</Button>
          </EmptyState>
        )}
        {open && (
          <RowPanel
            batch={batch}
            row={open}
            columns={columns}
            warnings={warnings.of(open)}
            chosen={columns[cursor.column]}
            isEditing={editing === `${position} ${columnId}`}
            place={
              cursor.row < 0 ? '' : t('answer:panel.position', { at: cursor.row + 1, total: shown.length })
            }
            onStep={{ previous: stepTo(at - 1), next: stepTo(cursor.row < 0 ? at : at + 1) }}
            onChoose={({ id }, how) => go(at, open, id, how)}
            onEdited={() => {
              setEditing(undefined);
              focusGrid();
            }}
            onClose={close}
          />
        )}
      </div>
    </>
  );
}
