/** How bulk work is followed and cancelled. */
export interface BulkWatch {
  signal?: AbortSignal;
  /** From 0 to 1. At 1 it is too late to cancel. */
  onProgress?: (share: number) => void;
}

/** The watch for one stage of the work, which spans this part of the whole. */
export function stageOf({ signal, onProgress }: BulkWatch, from: number, to: number): BulkWatch {
  return { signal, onProgress: (share) => onProgress?.(from + share * (to - from)) };
}

/** Throws if the work has been cancelled. */
export function advance({ signal, onProgress }: BulkWatch, done: number, total: number): void {
  signal?.throwIfAborted();
  onProgress?.(total > 0 ? Math.min(1, done / total) : 0);
}
