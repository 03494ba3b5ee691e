import { FileX, History, Pencil } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { aboutOwnFile } from '../../../main/messages/findings/own-file.ts';
import { StatusIcon, type Status } from '../../components/status.tsx';
import { useFormat } from '../../lib/format.ts';
import type { Column } from './columns.ts';
import styles from './grid.module.css';
import {
  isCorrected,
  isUnsourced,
  needsLook,
  needsSomething,
  type BatchRow,
  type Warnings,
} from './use-batch.ts';

function stateOf(row: BatchRow): Status {
  if (row.status === 'binned') return 'skipped';
  return row.status === 'refused' || row.status === 'failed' ? 'warning' : row.status;
}

function RowSign({ row, warnings }: { row: BatchRow; warnings: Warnings }): ReactNode {
  const { t } = useTranslation('runs');
  if (row.gone) return <FileX role="img" aria-label={t('batch.gone')} />;
  if (row.status !== 'succeeded') return <StatusIcon status={stateOf(row)} />;
  return needsLook(row, warnings) ? <i role="img" aria-label={t('batch.show.doubt')} /> : <span />;
}

function Value({ row, column: { field, show, valueOf } }: { row: BatchRow; column: Column }): ReactNode {
  const { t } = useTranslation('runs');
  const text = show(valueOf(row)).slice(0, 400).replaceAll('\n', '; ');
  if (field === undefined) return <span title={text}>{text}</span>;
  const isAbsent = isUnsourced(row, field);
  return (
    <>
      {isCorrected(row, field) && <Pencil role="img" aria-label={t('batch.corrected')} />}
      {row.toReview.some(([name]) => name === field) && (
        <History data-doubt role="img" aria-label={t('batch.toReview')} />
      )}
      <span
        title={isAbsent ? t('batch.unsourced') : text}
        data-absent={isAbsent && field !== ''}
        data-empty={text === ''}
      >
        {text || '—'}
      </span>
      {isAbsent && <span className="visually-hidden">{t('batch.unsourced')}</span>}
    </>
  );
}

/** Why a row has no answer, in words. */
export function useReason(): (row: BatchRow) => string {
  const { t } = useTranslation(['runs', 'common']);
  const format = useFormat();
  return ({ status, reasons, gone, label }) => {
    if (status === 'binned') return t('batch.binned');
    if (gone) return t('batch.gone');
    if (status === 'refused' || status === 'failed')
      return (
        reasons.map((said) => format.message(aboutOwnFile(said, label))).join(' ') ||
        t('common:status.failed')
      );
    return t(`common:status.${status}`);
  };
}

interface GridRowProps {
  row: BatchRow;
  columns: readonly Column[];
  warnings: Warnings;
  hasRemarks: boolean;
  /** The index of the cell that the keys are on, and the id that it takes. */
  active?: number;
  activeId: string;
}

/** Each cell has its column's index in `data-column`, for the grid's one click handler. */
export const GridCells = memo(function GridCells({
  row,
  columns,
  warnings,
  hasRemarks,
  active,
  activeId,
}: GridRowProps): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const reasonOf = useReason();
  const isAnswered = row.status === 'succeeded';
  const filled = isAnswered ? columns : columns.filter(({ field }) => field === undefined);
  const cell = (index: number, isActive = index === active): object => ({
    'data-column': index,
    'data-active': isActive,
    id: isActive ? activeId : undefined,
  });
  const remark = [...(row.gone ? [t('batch.gone')] : []), ...warnings.of(row).map(format.message)].join(' ');
  return (
    <>
      {filled.map((column, index) => (
        <div
          key={column.id}
          role={index === 0 ? 'rowheader' : 'gridcell'}
          data-kind={column.kind}
          {...cell(index)}
        >
          {index === 0 && <RowSign row={row} warnings={warnings} />}
          <Value row={row} column={column} />
        </div>
      ))}
      {filled.length < columns.length && (
        <div
          role="gridcell"
          className={styles.reason}
          style={{ gridColumn: `${filled.length + 1} / -1` }}
          {...cell(filled.length, (active ?? -1) >= filled.length)}
        >
          <span title={reasonOf(row)}>{reasonOf(row)}</span>
          {needsSomething(row) && <b>{t('batch.fix')}</b>}
        </div>
      )}
      {isAnswered && hasRemarks && (
        <div role="gridcell" className={styles.remark} data-column={0}>
          <span title={remark}>{remark}</span>
        </div>
      )}
    </>
  );
});
