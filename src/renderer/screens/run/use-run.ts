import { useStore } from '@nanostores/react';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { applyEvent } from '../../../main/log/reducer.ts';
import { isLive, type RunStatus } from '../../../main/log/run-status.ts';
import { emptyView, type RunView } from '../../../main/log/run-view.ts';
import { api, client, type Outputs } from '../../api/client.ts';
import { connection } from '../../api/transport.ts';

export type RunDetail = Outputs['runs']['get'];

/** A run as the window knows it. The view changes in place, so each update comes in a new `Run`. */
export interface Run {
  detail: RunDetail;
  view: RunView;
  status: RunStatus;
}

type Log = Omit<Run, 'detail'>;

async function foldEvents(id: string, signal: AbortSignal, show: (log: Log) => void): Promise<void> {
  const view = emptyView();
  for await (const { events, status, caughtUp } of await client.runs.events({ id }, { signal })) {
    for (const event of events) applyEvent(view, event);
    if (caughtUp && !signal.aborted) show({ view, status });
  }
}

/** Follows a run, live or past, in the shape that `Loaded` takes. */
export function useRun(id: string): { data: Run | undefined; error: unknown; refetch: () => void } {
  const query = useQuery(api.runs.get.queryOptions({ input: { id } }));
  const isConnected = useStore(connection) === 'open';
  const [log, setLog] = useState<Log>();
  const [fault, setFault] = useState<unknown>();
  const [attempt, setAttempt] = useState(0);
  const detail = query.data;
  // The events end with the run, so they are read anew when it is resumed, here or by another program.
  const stage = detail && (isLive(detail.status) ? 'live' : detail.updatedAt);

  useEffect(() => {
    if (stage === undefined || !isConnected) return undefined;
    const stopper = new AbortController();
    foldEvents(id, stopper.signal, setLog).catch((error: unknown) => {
      if (!stopper.signal.aborted && connection.get() === 'open') setFault(error);
    });
    return () => stopper.abort();
  }, [id, stage, isConnected, attempt]);

  const run = useMemo(() => detail && log && { detail, ...log }, [detail, log]);
  const error = fault ?? (isConnected || !run ? query.error : null);
  return {
    data: error ? undefined : run,
    error,
    refetch() {
      setFault(undefined);
      setAttempt(attempt + 1);
      void query.refetch();
    },
  };
}
