import { useVirtualizer } from '@tanstack/react-virtual';
import {
  useEffect,
  useId,
  useMemo,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type RefObject,
} from 'react';
import { useTranslation } from 'react-i18next';
import { valueText } from '../../../main/text/fields.ts';
import { chordOf } from '../../lib/shortcuts.ts';
import { ColumnHead } from './column-head.tsx';
import type { Column } from './columns.ts';
import { GridCells } from './grid-row.tsx';
import styles from './grid.module.css';
import type { BatchRow, Warnings } from './use-batch.ts';

/** The indexes of a row among those shown, and of a column. */
export type Cursor = { row: number; column: number };

interface GridProps {
  ref: RefObject<HTMLDivElement | null>;
  rows: readonly BatchRow[];
  columns: readonly Column[];
  warnings: Warnings;
  cursor: Cursor;
  /** Beside an open row, only the first column is left. */
  isNarrow: boolean;
  onMove: (to: Cursor) => void;
  onOpen: (at: Cursor, how?: 'edit') => void;
}

const headHeight = 34;

const moves: Record<string, [rows: number, columns: number]> = {
  arrowdown: [1, 0],
  arrowup: [-1, 0],
  arrowright: [0, 1],
  arrowleft: [0, -1],
  pagedown: [15, 0],
  pageup: [-15, 0],
  end: [0, Infinity],
  home: [0, -Infinity],
  'mod+end': [Infinity, 0],
  'mod+home': [-Infinity, 0],
  'mod+arrowdown': [Infinity, 0],
  'mod+arrowup': [-Infinity, 0],
};

const within = (index: number, length: number): number => Math.max(0, Math.min(index, length - 1));

/** Its cells are one tab stop, however many there are. */
export function Grid({
  ref,
  rows,
  columns,
  warnings,
  cursor,
  isNarrow,
  onMove,
  onOpen,
}: GridProps): ReactNode {
  const { t } = useTranslation('runs');
  const activeId = useId();
  const shown = useMemo(() => (isNarrow ? columns.slice(0, 1) : columns), [columns, isNarrow]);
  const hasRemarks = useMemo(
    () =>
      !isNarrow &&
      rows.some((row) => row.status === 'succeeded' && (row.gone || warnings.of(row).length > 0)),
    [rows, warnings, isNarrow],
  );
  const isProse = columns.some(({ id, kind }) => id === 'answer' && kind === 'text');
  const rowHeight = isProse && !isNarrow ? 54 : 36;
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => ref.current,
    estimateSize: () => rowHeight,
    overscan: 6,
    scrollMargin: headHeight,
    scrollPaddingStart: headHeight,
  });
  const items = virtualizer.getVirtualItems();
  const isInView = items.some(({ index }) => index === cursor.row);

  useEffect(() => virtualizer.measure(), [rowHeight, virtualizer]);
  useEffect(() => {
    if (cursor.row >= 0) virtualizer.scrollToIndex(cursor.row);
  }, [cursor.row, rowHeight, virtualizer]);
  useEffect(() => {
    document.getElementById(activeId)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [cursor.column, isNarrow, activeId]);
  useEffect(() => {
    if (document.activeElement?.matches('body, main')) ref.current?.focus({ focusVisible: false });
  }, [ref]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const chord = chordOf(event.nativeEvent);
    const [move, row] = [moves[chord], rows[cursor.row]];
    if (move)
      onMove({
        row: within(cursor.row + move[0], rows.length),
        column: within(cursor.column + move[1], columns.length),
      });
    else if (row && (chord === 'f2' || (chord === 'enter' && isNarrow))) onOpen(cursor, 'edit');
    else if (row && chord === 'enter') onOpen(cursor);
    else if (row && chord === 'mod+c' && !getSelection()?.toString())
      void navigator.clipboard.writeText(valueText(columns[cursor.column]?.valueOf(row)));
    else return;
    event.preventDefault();
  }

  function onClick({ target, detail }: MouseEvent, row: number): void {
    const cell = target instanceof Element && target.closest<HTMLElement>('[data-column]');
    // The first click of two has opened the row, and the second would land on whatever is there now.
    if (cell && detail < 2) onOpen({ row, column: isNarrow ? cursor.column : Number(cell.dataset.column) });
  }

  // Text takes the room that is left over. The first column holds a sign too.
  const tracks = shown.map(({ width, kind }, index) => {
    const least = `calc(${Math.round(width * 0.95)}ch + ${index === 0 ? 3 : 1.75}rem)`;
    return kind === 'text' ? `minmax(${least}, ${width}fr)` : least;
  });
  const template = isNarrow
    ? 'minmax(0, 1fr)'
    : [...tracks, ...(hasRemarks ? ['minmax(12rem, 30fr)'] : [])].join(' ');
  return (
    <div
      ref={ref}
      className={styles.grid}
      role="grid"
      tabIndex={0}
      aria-label={t('batch.answers')}
      aria-rowcount={rows.length + 1}
      aria-activedescendant={isInView ? activeId : undefined}
      // A cell that is scrolled to must clear the first column, which stays in place.
      style={{ scrollPaddingLeft: isNarrow ? 0 : `calc(${columns[0]?.width ?? 0}ch + 3rem)` }}
      data-narrow={isNarrow}
      data-prose={rowHeight > 36}
      onKeyDown={onKeyDown}
    >
      <div className={styles.sheet} role="rowgroup" style={{ gridTemplateColumns: template }}>
        <div className={styles.head} role="row" aria-rowindex={1} style={{ height: headHeight }}>
          {shown.map((column) => (
            <ColumnHead key={column.id} column={column} />
          ))}
          {hasRemarks && <div role="columnheader">{t('batch.remark')}</div>}
        </div>
        <div className={styles.body} role="presentation" style={{ height: virtualizer.getTotalSize() }}>
          <div role="presentation" style={{ height: (items[0]?.start ?? headHeight) - headHeight }} />
          {items.map(({ index }) => {
            const row = rows[index];
            if (!row) return null;
            const isActive = index === cursor.row;
            return (
              // oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- the grid takes the keys for its rows
              <div
                key={row.position}
                className={styles.row}
                style={{ height: rowHeight }}
                role="row"
                aria-rowindex={index + 2}
                aria-selected={isActive}
                data-gone={row.gone}
                onClick={(event) => onClick(event, index)}
              >
                <GridCells
                  row={row}
                  columns={shown}
                  warnings={warnings}
                  hasRemarks={hasRemarks}
                  active={isActive ? within(cursor.column, shown.length) : undefined}
                  activeId={activeId}
                />
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
