import { useStore } from '@nanostores/react';
import { atom } from 'nanostores';
import type { ReactNode } from 'react';
import { useFormat } from '../lib/format.ts';

const clock = atom(0);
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
