import { useQuery } from '@tanstack/react-query';
import { CalendarDays, CircleDot, LibraryBig, Pin, Tag, X, type LucideIcon } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { jsonEqual } from '../../../main/chain/json.ts';
import { runStatuses } from '../../../main/log/run-status.ts';
import { api } from '../../api/client.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Field, Input, SearchField } from '../../components/field.tsx';
import { Row, Toolbar } from '../../components/layout.tsx';
import { Menu } from '../../components/menu.tsx';
import { useFormat } from '../../lib/format.ts';
import { TagPicker } from '../library/tag-picker.tsx';
import { ChainPicker } from './chain-picker.tsx';
import { daysAgo, dayStart, noFilter, type RunsFilter } from './filter.ts';
import styles from './runs.module.css';

interface FilterProps {
  filter: RunsFilter;
  onChange: (changes: Partial<RunsFilter>) => void;
}

const periods = [
  ['today', 0],
  ['week', 6],
  ['month', 29],
] as const;

const toggled = <Item,>(items: readonly Item[], item: Item): Item[] =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

function FilterButton({
  name,
  value,
  ...rest
}: { icon: LucideIcon; name: string; value?: string } & ComponentProps<'button'>): ReactNode {
  return (
    <Button
      variant="ghost"
      size="sm"
      {...rest}
      className={styles.filter}
      data-set={Boolean(value)}
      aria-label={value && value !== name ? `${name}: ${value}` : name}
    >
      <span>{value || name}</span>
    </Button>
  );
}

function DatesDialog({ filter, onChange, onClose }: FilterProps & { onClose: () => void }): ReactNode {
  const { t } = useTranslation('runs');
  const [from, setFrom] = useState(filter.from);
  const [to, setTo] = useState(filter.to);
  function apply(): void {
    onClose();
    onChange({ from, to });
  }
  return (
    <Dialog title={t('filter.date')} onClose={onClose} submit={{ label: t('filter.apply'), run: apply }}>
      <Field inline label={t('filter.from')}>
        <Input type="date" value={from} max={to} onChange={(event) => setFrom(event.target.value)} />
      </Field>
      <Field inline label={t('filter.to')}>
        <Input type="date" value={to} min={from} onChange={(event) => setTo(event.target.value)} />
      </Field>
    </Dialog>
  );
}

function DateFilter({ filter, onChange }: FilterProps): ReactNode {
  const { t } = useTranslation('runs');
  const { language } = useFormat();
  const { from, to } = filter;
  const period = periods.find(([, days]) => !to && from === daysAgo(days))?.[0];
  const dayText = (day: string): string =>
    day ? new Date(dayStart(day)).toLocaleDateString(language, { dateStyle: 'medium' }) : '…';
  const range = (from || to) && `${dayText(from)} – ${dayText(to)}`;
  return (
    <Menu
      entries={[
        { label: t('filter.period.any'), checked: !range, run: () => onChange({ from: '', to: '' }) },
        ...periods.map(([name, days]) => ({
          label: t(`filter.period.${name}`),
          checked: name === period,
          run: () => onChange({ from: daysAgo(days), to: '' }),
        })),
        'separator',
        {
          label: t('filter.period.other'),
          run: () =>
            showDialog((close) => <DatesDialog filter={filter} onChange={onChange} onClose={close} />),
        },
      ]}
    >
      <FilterButton
        icon={CalendarDays}
        name={t('filter.date')}
        value={period ? t(`filter.period.${period}`) : range}
      />
    </Menu>
  );
}

function ChainFilters({ filter: { chain, tags }, onChange }: FilterProps): ReactNode {
  const { t } = useTranslation('runs');
  const { data } = useQuery(api.chains.get.queryOptions({ input: { id: chain }, enabled: chain !== '' }));
  return (
    <>
      <ChainPicker chosen={chain} onPick={(id) => onChange({ chain: id === chain ? '' : id })}>
        <FilterButton icon={LibraryBig} name={t('filter.chain')} value={chain && (data?.name ?? '…')} />
      </ChainPicker>
      <TagPicker
        label={t('filter.findTag')}
        checked={tags}
        onPick={(tag) => onChange({ tags: toggled(tags, tag) })}
      >
        <FilterButton icon={Tag} name={t('filter.tag')} value={tags.join(', ')} />
      </TagPicker>
    </>
  );
}

export function FilterBar({
  ofOneChain,
  search,
  ...props
}: FilterProps & {
  ofOneChain: boolean;
  search: Pick<ComponentProps<'input'>, 'ref' | 'onKeyDown'>;
}): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const { filter, onChange } = props;
  const { statuses, pinned } = filter;
  return (
    <Toolbar className={styles.filters}>
      <SearchField
        label={t('filter.search')}
        value={filter.search}
        onChange={(text) => onChange({ search: text })}
        {...search}
      />
      <Row gap={1}>
        {!ofOneChain && <ChainFilters {...props} />}
        <Menu
          entries={runStatuses.map((status) => ({
            label: t(`common:status.${status}`),
            checked: statuses.includes(status),
            run: () => onChange({ statuses: toggled(statuses, status) }),
          }))}
        >
          <FilterButton
            icon={CircleDot}
            name={t('filter.status')}
            value={statuses.map((status) => t(`common:status.${status}`)).join(', ')}
          />
        </Menu>
        <DateFilter {...props} />
        <FilterButton
          icon={Pin}
          name={t('filter.pinned')}
          value={pinned ? t('filter.pinned') : ''}
          aria-pressed={pinned}
          onClick={() => onChange({ pinned: !pinned })}
        />
        {!jsonEqual({ ...filter, search: '' }, noFilter) && (
          <IconButton size="sm" icon={X} label={t('filter.clear')} onClick={() => onChange(noFilter)} />
        )}
      </Row>
    </Toolbar>
  );
}
