// The rows that are shown, and their order. What was chosen is in the address.
import {
  columnFilteringFeature,
  createColumnHelper,
  createFilteredRowModel,
  createSortedRowModel,
  globalFilteringFeature,
  rowSortingFeature,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { useDeferredValue, useMemo } from 'react';
import { valueText } from '../../../main/text/fields.ts';
import { foldText } from '../../../main/text/fold.ts';
import { useFormat } from '../../lib/format.ts';
import { setQuery, useRoute } from '../../lib/route.ts';
import { filterOf, keyOf, type Column } from './columns.ts';
import { needsLook, needsSomething, type BatchRow, type Warnings } from './use-batch.ts';

const features = tableFeatures({
  columnFilteringFeature,
  globalFilteringFeature,
  rowSortingFeature,
  filteredRowModel: createFilteredRowModel(),
  sortedRowModel: createSortedRowModel(),
});
const helper = createColumnHelper<typeof features, BatchRow>();

type Test = (row: BatchRow) => boolean;
const passes = ({ original }: { original: BatchRow }, _id: string, { test }: { test: Test }): boolean =>
  test(original);

const searched = new WeakMap<BatchRow, string>();

function searchTextOf(row: BatchRow): string {
  const text = searched.get(row) ?? foldText(valueText([row.label, row.cells ?? [], ...row.values.values()]));
  searched.set(row, text);
  return text;
}

export const filterName = ({ id }: Column): string => `only.${id}`;

export function useSorting(): { id: string | null; desc: boolean; toggle: (column: Column) => void } {
  const { query } = useRoute();
  const [id, desc] = [query.get('sort'), query.has('desc')];
  function toggle(column: Column): void {
    if (id !== column.id) setQuery({ sort: column.id, desc: null });
    else setQuery(desc ? { sort: null, desc: null } : { desc: 1 });
  }
  return { id, desc, toggle };
}

export const clearFilters = (columns: readonly Column[]): void =>
  setQuery({
    search: null,
    show: null,
    ...Object.fromEntries(columns.map((column) => [filterName(column), null])),
  });

export function useShownRows(data: BatchRow[], columns: readonly Column[], warnings: Warnings): BatchRow[] {
  const { language } = useFormat();
  const { query } = useRoute();
  const { id: sortedBy, desc } = useSorting();
  const search = useDeferredValue(query.get('search') ?? '');
  const show = query.get('show');
  const filters = useDeferredValue(JSON.stringify(columns.map((column) => query.get(filterName(column)))));

  const definitions = useMemo(() => {
    const { compare } = new Intl.Collator(language, { numeric: true });
    return helper.columns(
      columns.map(({ id, kind, valueOf }) =>
        helper.accessor((row) => keyOf(kind, valueOf(row)), {
          id,
          filterFn: passes,
          sortUndefined: 'last',
          sortFn(one, other) {
            const [a, b] = [one.getValue<number | string>(id), other.getValue<number | string>(id)];
            return typeof a === 'number' && typeof b === 'number' ? a - b : compare(String(a), String(b));
          },
        }),
      ),
    );
  }, [columns, language]);

  const state = useMemo(() => {
    const written = JSON.parse(filters) as (string | null)[];
    const words = foldText(search).split(/\s+/).filter(Boolean);
    const test: Test = (row) =>
      (show !== 'trouble' || needsSomething(row)) &&
      (show !== 'doubt' || needsLook(row, warnings)) &&
      words.every((word) => searchTextOf(row).includes(word));
    return {
      sorting: columns.flatMap(({ id }) => (id === sortedBy ? { id, desc } : [])),
      globalFilter: { test },
      columnFilters: columns.flatMap((column, index) => {
        const filter = written[index];
        return filter ? { id: column.id, value: { test: filterOf(column, filter, language) } } : [];
      }),
    };
  }, [columns, filters, search, show, sortedBy, desc, warnings, language]);

  const { rows } = useTable({
    features,
    data,
    columns: definitions,
    state,
    globalFilterFn: passes,
    // The search looks at a whole row, so once is enough.
    getColumnCanGlobalFilter: ({ id }) => id === columns[0]?.id,
  }).getRowModel();
  return useMemo(() => rows.map(({ original }) => original), [rows]);
}
