import { EventEmitter, on } from 'node:events';

/** What a source emits, until it ends or the signal aborts. `subscribe` returns the way to stop the source. */
export async function* streamOf<Item>(
  subscribe: (emit: (item: Item) => void, end: () => void) => () => unknown,
  signal?: AbortSignal,
): AsyncGenerator<Item> {
  const emitter = new EventEmitter();
  const items = on(emitter, 'item', { signal, close: ['end'] });
  const stop = subscribe(
    (item) => emitter.emit('item', item),
    () => emitter.emit('end'),
  );
  try {
    for await (const [item] of items) yield item as Item;
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    await stop();
  }
}

export interface ProgressWatch<Progress> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export type ProgressUpdate<Progress, Report> =
  { progress: Progress; report?: undefined } | { progress?: undefined; report: Report };

/** Long work as a procedure's stream: its progress, and then its report. It is aborted if the listener leaves. */
export async function* withProgress<Progress, Report>(
  work: (watch: ProgressWatch<Progress>) => Promise<Report>,
  signal?: AbortSignal,
): AsyncGenerator<ProgressUpdate<Progress, Report>> {
  const listenerLeft = new AbortController();
  let finished!: Promise<Report>;
  yield* streamOf<{ progress: Progress }>((emit, end) => {
    finished = work({
      signal: AbortSignal.any([listenerLeft.signal, ...(signal ? [signal] : [])]),
      onProgress: (progress) => emit({ progress }),
    });
    const settled = finished.then(end, end);
    return () => {
      listenerLeft.abort();
      return settled;
    };
  });
  yield { report: await finished };
}
