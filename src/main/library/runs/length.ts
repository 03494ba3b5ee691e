import { prepared, type Library } from '../library.ts';

const mostFlushes = 1000;
const mostPackedBytes = 100_000;
const mostTextBytes = 4_000_000;

const selectIsLong = prepared(({ sqlite }) =>
  sqlite
    .prepare<{ key: number }, number>(
      `select count(*) > ${mostFlushes} or total(size) > ${mostPackedBytes} or (
         select total(size_bytes) from run_blobs join blobs using (sha256) where run = :key and is_deflated
       ) > ${mostTextBytes}
       from (select length(data) as size from run_events where run = :key limit ${mostFlushes + 1})`,
    )
    .pluck(),
);

/** Whether reading all of it would take long enough for a window to notice. It is told without reading any of it. */
export const isLongRun = (library: Library, key: number): boolean => selectIsLong(library).get({ key }) === 1;
