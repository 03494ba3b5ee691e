import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { aboutOwnFile } from '../../../main/messages/findings/own-file.ts';
import { valuesOf, type FieldValue } from '../../../main/text/fields.ts';
import { api, client, type Outputs } from '../../api/client.ts';
import type { Status } from '../../components/status.tsx';

export type BatchSummary = Outputs['batches']['list'][number];
export type Batch = Outputs['batches']['get'];
export type BatchRow = Outputs['batches']['rows'][number] & { values: Map<string, FieldValue> };
export type Warning = BatchRow['warnings'][number];

/** A batch that gave answers has not failed, though some of its items need something. */
export function batchState({ status, counts }: BatchSummary): Status {
  if (status === 'stopped') return 'paused';
  return status === 'failed' && counts.succeeded > 0 ? 'warning' : status;
}

export const needsSomething = ({ status, gone }: BatchRow): boolean =>
  !gone && (status === 'failed' || status === 'refused' || status === 'waiting');

export const isCorrected = (row: BatchRow, field: string): boolean =>
  row.corrected.some(([name]) => name === field);

export const isUnsourced = (row: BatchRow, field: string): boolean =>
  (row.unsourced?.includes(field) ?? false) && !isCorrected(row, field);

const keyOf = ({ code, params }: Warning): string => JSON.stringify([code, params]);

export interface Warnings {
  /** Those that every run had, and that are about no item's file. They are said once. */
  common: Warning[];
  of: (row: BatchRow) => Warning[];
}

export function sortWarnings(rows: readonly BatchRow[]): Warnings {
  const [first, ...others] = rows.filter(({ status }) => status === 'succeeded');
  const common = (first?.warnings ?? []).filter(
    (warning) =>
      (warning.file === undefined || warning.file !== first?.file) &&
      others.every((row) => row.warnings.some(({ code }) => code === warning.code)),
  );
  const keys = new Set(common.map(keyOf));
  return {
    common,
    of: (row) =>
      row.warnings
        .filter((warning) => !keys.has(keyOf(warning)))
        .map((warning) => aboutOwnFile(warning, row.label)),
  };
}

export const needsLook = (row: BatchRow, warnings: Warnings): boolean =>
  row.status === 'succeeded' &&
  (row.toReview.length > 0 ||
    (row.unsourced ?? []).some((field) => isUnsourced(row, field)) ||
    warnings.of(row).length > 0);

/** All of a batch's rows. Only the pages whose mark has changed are asked for again. */
export function useRows({ id, pages }: Batch): {
  data: BatchRow[] | undefined;
  error: unknown;
  refetch: () => void;
} {
  const [known] = useState(() => new Map<number, { mark: string; rows: Promise<BatchRow[]> }>());
  function rowsOf({ page, mark }: Batch['pages'][number]): Promise<BatchRow[]> {
    const before = known.get(page);
    if (before?.mark === mark) return before.rows;
    const rows = client.batches
      .rows({ id, page })
      .then((items) => items.map((item) => ({ ...item, values: valuesOf(item) })));
    rows.catch(() => known.delete(page));
    known.set(page, { mark, rows });
    return rows;
  }
  const { data, error, refetch } = useQuery({
    queryKey: ['batch-rows', id, pages],
    async queryFn() {
      const rows: BatchRow[] = [];
      for (const page of pages) rows.push(...(await rowsOf(page)));
      return rows;
    },
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  });
  return { data, error, refetch: () => void refetch() };
}

/** Has the answers looked for in their files, a portion at a time, while the table is open. */
export function useSourceMarks(id: string, rows: readonly BatchRow[]): boolean {
  const { mutate, isPending, isError } = useMutation(api.batches.markUnsourced.mutationOptions());
  const left = rows.filter(({ answer, unsourced }) => answer !== null && !unsourced).length;
  const [askedAt, setAskedAt] = useState<readonly BatchRow[]>();
  useEffect(() => {
    if (left > 0 && !isPending && !isError && askedAt !== rows)
      mutate({ id }, { onSettled: () => setAskedAt(rows) });
  }, [id, left, isPending, isError, askedAt, rows, mutate]);
  return left > 0 && !isError;
}
