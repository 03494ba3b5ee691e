import { EventEmitter, on } from 'node:events';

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
  const emitter = new EventEmitter();
  const updates = on(emitter, 'progress', { close: ['end'] });
  const listenerLeft = new AbortController();
  const finished = work({
    signal: AbortSignal.any([listenerLeft.signal, ...(signal ? [signal] : [])]),
    onProgress: (progress) => emitter.emit('progress', progress),
  });
  const settled = Promise.allSettled([finished]).then(() => emitter.emit('end'));
  try {
    for await (const [progress] of updates) yield { progress: progress as Progress };
    yield { report: await finished };
  } finally {
    listenerLeft.abort();
    await settled;
  }
}
