import { ArrowDown, ArrowUp, ListFilter } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { readNumber } from '../../../main/reading/numbers.ts';
import { Button } from '../../components/button.tsx';
import { Field, Input, Segmented } from '../../components/field.tsx';
import { useFormat } from '../../lib/format.ts';
import { setQuery, useRoute } from '../../lib/route.ts';
import type { Column } from './columns.ts';
import styles from './grid.module.css';
import { filterName, useSorting } from './use-view.ts';

function FilterFields({ column, written }: { column: Column; written: string }): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const { language } = useFormat();
  const { kind, label } = column;
  const change = (text: string): void => setQuery({ [filterName(column)]: text === '..' ? null : text });
  if (kind === 'text')
    return (
      <Field label={t('batch.filter.contains')}>
        <Input value={written} onChange={({ target }) => change(target.value)} />
      </Field>
    );
  if (kind === 'boolean') {
    const options = [
      { value: '', label: t('batch.filter.any') },
      { value: '1', label: t('common:yes') },
      { value: '0', label: t('common:no') },
    ];
    return <Segmented label={label} value={written} options={options} onChange={change} />;
  }
  const [from = '', to = ''] = written.split('..');
  return (['from', 'to'] as const).map((end) => {
    const text = end === 'from' ? from : to;
    const isUnread = kind === 'number' && text.trim() !== '' && !readNumber(text, language === 'ru');
    return (
      <Field key={end} label={t(`batch.filter.${end}`)} error={isUnread && t('batch.badNumber')}>
        <Input
          {...(kind === 'date' ? { type: 'date' } : { inputMode: 'decimal' })}
          value={text}
          onChange={({ target }) =>
            change(end === 'from' ? `${target.value}..${to}` : `${from}..${target.value}`)
          }
        />
      </Field>
    );
  });
}

export function ColumnHead({ column }: { column: Column }): ReactNode {
  const { t } = useTranslation('runs');
  const { id, desc, toggle } = useSorting();
  const written = useRoute().query.get(filterName(column)) ?? '';
  const isSorted = id === column.id;
  const direction = desc ? 'descending' : 'ascending';
  const filterLabel = t('batch.filter.by', { name: column.label });
  return (
    <div role="columnheader" data-kind={column.kind} aria-sort={isSorted ? direction : undefined}>
      <button
        type="button"
        className={styles.sort}
        title={column.label}
        data-repeats
        onClick={() => toggle(column)}
      >
        <span>{column.label || '—'}</span>
        {isSorted && (desc ? <ArrowDown /> : <ArrowUp />)}
      </button>
      <Popover.Root>
        <Popover.Trigger className={styles.filter} aria-label={filterLabel} data-set={written !== ''}>
          <ListFilter />
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            className={styles.filterBox}
            aria-label={filterLabel}
            sideOffset={6}
            collisionPadding={8}
          >
            <FilterFields column={column} written={written} />
            {written && (
              <Popover.Close asChild>
                <Button size="sm" onClick={() => setQuery({ [filterName(column)]: null })}>
                  {t('batch.filter.remove')}
                </Button>
              </Popover.Close>
            )}
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </div>
  );
}
