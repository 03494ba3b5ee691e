import type { ReactNode } from 'react';
import { useFormat } from '../lib/format.ts';
import { createStore, useStore } from '../lib/store.ts';

const clock = createStore(0);
setInterval(() => clock.set(Date.now()), 30_000);

/** `2 hr. ago`, kept current, with the exact time on hover. */
export function TimeAgo({ at }: { at: number | string | Date }): ReactNode {
  const format = useFormat();
  useStore(clock);
  return (
    <time dateTime={new Date(at).toISOString()} title={format.dateTime(at)}>
      {format.ago(at)}
    </time>
  );
}
