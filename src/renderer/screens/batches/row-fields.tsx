// An answer's fields, each with where it was found and what was made of it.
import { Pencil } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { valuesOf, valueText, wholeAnswer, type FieldValue } from '../../../main/text/fields.ts';
import type { Outputs } from '../../api/client.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { MarkedText } from '../run/answer/checked-text.tsx';
import { openClaim } from '../run/answer/claims.ts';
import type { RunDetail } from '../run/use-run.ts';
import type { Column } from './columns.ts';
import { correct, CorrectionForm, type Cell } from './correcting.tsx';
import styles from './row-panel.module.css';
import { isCorrected, isUnsourced, type BatchRow } from './use-batch.ts';

export type Claim = Outputs['batches']['sources']['claims'][number] & { mark: number };

interface FieldRowProps {
  cell: Cell;
  row: BatchRow;
  column: Column;
  claims: Claim[];
  openMark: number | undefined;
  files: RunDetail['files'];
  isChosen: boolean;
  isEditing: boolean;
  onChoose: (how?: 'edit') => void;
  onEdited: () => void;
}

function Remarks({
  cell,
  row,
  column,
  given,
}: Pick<FieldRowProps, 'cell' | 'row' | 'column'> & { given?: FieldValue }): ReactNode {
  const { t } = useTranslation('runs');
  const brief = (value: FieldValue | undefined): string => column.show(value).slice(0, 200) || '—';
  const earlier = row.toReview.find(([name]) => name === cell.field);
  return (
    <>
      {isUnsourced(row, cell.field) && cell.field !== wholeAnswer && <p data-doubt>{t('batch.unsourced')}</p>}
      {isCorrected(row, cell.field) && (
        <p>
          {t('batch.modelGave', { value: brief(given) })}{' '}
          <button type="button" onClick={() => correct(cell)}>
            {t('batch.uncorrect')}
          </button>
        </p>
      )}
      {earlier && (
        <div className={styles.review}>
          <p data-doubt>{t('batch.earlier', { value: brief(earlier[1]) })}</p>
          <Button size="sm" onClick={() => correct(cell, earlier[1])}>
            {t('batch.applyEarlier')}
          </Button>
          <Button size="sm" onClick={() => correct(cell)}>
            {t('batch.dropEarlier')}
          </Button>
        </div>
      )}
    </>
  );
}

export function FieldRow(props: FieldRowProps): ReactNode {
  const { cell, row, column, claims, openMark, files, isChosen, isEditing, onChoose, onEdited } = props;
  const { t } = useTranslation('runs');
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isChosen) element.current?.scrollIntoView({ block: 'nearest' });
  }, [isChosen]);
  const given = valuesOf({ ...row, corrected: [] }).get(cell.field);
  const value = valuesOf(row).get(cell.field);
  const isProse = cell.field === wholeAnswer;
  if (isEditing)
    return (
      <li ref={element} className={styles.field} data-chosen>
        <CorrectionForm cell={cell} column={column} given={given} value={value} onClose={onEdited} />
      </li>
    );
  return (
    <li ref={element} className={styles.field} data-chosen={(isChosen && !isProse) || undefined}>
      <button type="button" className={styles.value} aria-pressed={isChosen} onClick={() => onChoose()}>
        <small>{column.label}</small>
        {!isProse && <span>{column.show(value) || '—'}</span>}
      </button>
      <IconButton
        size="sm"
        icon={Pencil}
        label={t('batch.correct', { name: column.label })}
        shortcut="f2"
        onClick={() => onChoose('edit')}
      />
      {isProse && (
        <MarkedText
          checked={{
            text: valueText(value),
            claims: isCorrected(row, cell.field) ? [] : claims,
            error: null,
            retry() {},
          }}
          files={files}
        />
      )}
      {isChosen && !isProse && claims.length > 1 && (
        <div className={styles.chips}>
          {claims.map((claim) => (
            <button
              key={claim.mark}
              type="button"
              data-state={claim.state}
              aria-pressed={claim.mark === openMark}
              onClick={() => openClaim(claim)}
            >
              {claim.text}
            </button>
          ))}
        </div>
      )}
      <Remarks cell={cell} row={row} column={column} given={given} />
    </li>
  );
}
