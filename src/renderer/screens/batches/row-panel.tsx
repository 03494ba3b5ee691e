// One row beside its document.
import { skipToken, useQuery } from '@tanstack/react-query';
import { ChevronDown, ChevronUp, ExternalLink, X } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { IconButton } from '../../components/button.tsx';
import { Skeleton } from '../../components/states.tsx';
import { Callout } from '../../components/status.tsx';
import { useCommands } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import { navigate, paths } from '../../lib/route.ts';
import { useOpenPlace } from '../run/answer/claims.ts';
import { Places, usePlaces } from '../run/answer/places.tsx';
import { SourceView } from '../run/answer/source-view.tsx';
import type { RunDetail } from '../run/use-run.ts';
import type { Column } from './columns.ts';
import { FieldRow, type Claim } from './row-fields.tsx';
import styles from './row-panel.module.css';
import { RowTrouble } from './row-trouble.tsx';
import type { Batch, BatchRow, Warning } from './use-batch.ts';

function RowDocument({
  detail,
  file,
  claim,
}: {
  detail: RunDetail;
  file?: string;
  claim?: Claim;
}): ReactNode {
  const source = usePlaces(detail, claim).shown;
  return (
    <div className={styles.document}>
      <SourceView detail={detail} file={source ? source.file : (file ?? null)} range={source} />
      {claim && (
        <div className={styles.places}>
          <Places detail={detail} claim={claim} />
        </div>
      )}
    </div>
  );
}

interface RowPanelProps {
  batch: Batch;
  row: BatchRow;
  columns: readonly Column[];
  warnings: Warning[];
  chosen: Column | undefined;
  isEditing: boolean;
  /** Such as “3 of 40”. */
  place: string;
  onStep: Record<'previous' | 'next', (() => void) | undefined>;
  onChoose: (column: Column, how?: 'edit') => void;
  onEdited: () => void;
  onClose: () => void;
}

export function RowPanel(props: RowPanelProps): ReactNode {
  const { batch, row, columns, warnings, chosen, isEditing, place, onStep, onChoose, onEdited, onClose } =
    props;
  const { t } = useTranslation('runs');
  const format = useFormat();
  const { position, status, label } = row;
  const run = status === 'binned' ? undefined : row.run?.id;
  const item = run !== undefined && status === 'succeeded' && { id: batch.id, position, run };
  const { data: detail } = useQuery(api.runs.get.queryOptions({ input: run ? { id: run } : skipToken }));
  const sources = useQuery(
    api.batches.sources.queryOptions({ input: item || skipToken, staleTime: 'static' }),
  );
  const claims = useMemo(
    () => sources.data?.claims.map((claim, mark) => ({ ...claim, mark })) ?? [],
    [sources.data],
  );
  const { mark } = useOpenPlace();
  const claim =
    mark === undefined ? claims.find(({ field }) => field !== '' && field === chosen?.field) : claims[mark];
  // The table has only the start of a long text.
  const whole = row.fields ? row : sources.data && { ...row, answer: sources.data.answer };
  const fields = columns.filter(({ field }) => field !== undefined && (field === '') === !row.fields);

  const steps = [
    { label: t('batch.previous'), icon: ChevronUp, shortcut: 'k', go: onStep.previous },
    { label: t('batch.next'), icon: ChevronDown, shortcut: 'j', go: onStep.next },
  ];
  const close = { label: t('batch.closeRow'), icon: X, shortcut: 'escape' };
  useCommands(t('batches'), [
    ...steps.map(({ go, ...step }) => ({ ...step, disabled: !go, run: () => go?.() })),
    { ...close, run: onClose },
  ]);

  return (
    <section className={styles.panel} aria-label={label}>
      <header>
        <h2 aria-live="polite" title={label}>
          {label}
        </h2>
        <span>{place}</span>
        {steps.map(({ go, ...step }) => (
          <IconButton key={step.shortcut} size="sm" repeats disabled={!go} onClick={go} {...step} />
        ))}
        {run && (
          <IconButton
            size="sm"
            icon={ExternalLink}
            label={t('batch.openRun')}
            onClick={() => navigate(paths.run(run))}
          />
        )}
        <IconButton size="sm" onClick={onClose} {...close} />
      </header>
      <div className={styles.record} tabIndex={-1} data-alone={!run} data-prose={!row.fields}>
        {row.gone && item && <Callout>{t('batch.gone')}</Callout>}
        {sources.error && <Callout tone="danger">{errorText(sources.error)}</Callout>}
        {!item && <RowTrouble batch={batch} row={row} />}
        {item && !whole && !sources.error && <Skeleton />}
        {item && whole && (
          <ul>
            {fields.map((column) => (
              <FieldRow
                key={`${position} ${column.id}`}
                cell={{ ...item, field: column.field ?? '' }}
                row={whole}
                column={column}
                claims={claims.filter(({ field }) => field === column.field)}
                openMark={claim?.mark}
                files={detail?.files ?? []}
                isChosen={column === chosen}
                isEditing={isEditing && column === chosen}
                onChoose={(how) => onChoose(column, how)}
                onEdited={onEdited}
              />
            ))}
          </ul>
        )}
        {warnings.map((warning, index) => (
          <Callout key={index} tone="warning">
            {format.message(warning)}
          </Callout>
        ))}
      </div>
      {detail && <RowDocument detail={detail} file={row.file} claim={claim} />}
    </section>
  );
}
