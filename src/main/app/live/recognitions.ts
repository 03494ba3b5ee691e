// The scans that this process is recognising, whoever asked for them, so that one display and one Cancel serve all.
import { RepriseError } from '../../messages/errors/index.ts';

export interface RecognitionProgress {
  /** The hash of the file's content. */
  id: string;
  name: string;
  /** Pages, with those that were finished before. */
  done: number;
  total: number;
}

type Listener = (all: RecognitionProgress[], changed?: RecognitionProgress) => void;

export class Recognitions {
  private readonly jobs = new Map<AbortController, RecognitionProgress>();
  private readonly listeners = new Set<Listener>();

  list(): RecognitionProgress[] {
    // Two runs can wait for one file.
    const furthestLast = [...this.jobs.values()].sort((one, other) => one.done - other.done);
    const byFile = new Map([...this.jobs.values(), ...furthestLast].map((job) => [job.id, job]));
    return [...byFile.values()];
  }

  /** Returns the way to stop. */
  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** One file's, or all. */
  cancel(id?: string): void {
    for (const [stopper, job] of this.jobs)
      if (id === undefined || job.id === id) stopper.abort(new RepriseError('scan-cancelled'));
  }

  async track(
    start: RecognitionProgress,
    work: (cancelled: AbortSignal, report: (done: number) => void) => Promise<void>,
  ): Promise<void> {
    const stopper = new AbortController();
    const report = (done: number): void => {
      this.jobs.set(stopper, { ...start, done });
      this.tell({ ...start, done });
    };
    report(start.done);
    try {
      await work(stopper.signal, report);
    } finally {
      this.jobs.delete(stopper);
      this.tell();
    }
  }

  private tell(changed?: RecognitionProgress): void {
    for (const listener of this.listeners) listener(this.list(), changed);
  }
}
