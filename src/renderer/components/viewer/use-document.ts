import { hashKey } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import type { Outline } from '../../../main/app/viewer/procedures.ts';
import { client, type Inputs } from '../../api/client.ts';

export type ViewerSource = Inputs['viewer']['open'];
export type { Outline };
export type Place = Outline['places'][number];

/** What is fetched of an open document never changes, and is let go soon after it leaves the view. */
export const whileShown = { staleTime: 'static', gcTime: 20_000 } as const;

/** The last of the ranges that starts at or before the offset. */
export const indexAt = (ranges: readonly { start: number }[], offset: number): number =>
  Math.max(
    0,
    ranges.findLastIndex(({ start }) => start <= offset),
  );

/** Has the app hold a document open for as long as the component is shown. */
export function useDocument(source: ViewerSource): {
  data: Outline | undefined;
  error: unknown;
  refetch: () => void;
} {
  const [attempt, setAttempt] = useState(0);
  const key = hashKey([source, attempt]);
  const [state, setState] = useState<{ key: string; data?: Outline; error?: unknown }>();
  const hold = useEffectEvent(async (signal: AbortSignal) => {
    try {
      for await (const data of await client.viewer.open(source, { signal })) setState({ key, data });
    } catch (error) {
      if (!signal.aborted) setState({ key, error });
    }
  });
  useEffect(() => {
    const shown = new AbortController();
    void hold(shown.signal);
    return () => shown.abort();
  }, [key]);
  const { data, error = null } = state?.key === key ? state : {};
  return { data, error, refetch: () => setAttempt(attempt + 1) };
}
