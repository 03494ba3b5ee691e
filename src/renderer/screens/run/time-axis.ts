type Span = readonly [start: number, end: number];

export interface TimeAxis {
  /** In milliseconds. */
  length: number;
  /** How far along the axis a moment within one of the spans is. */
  offsetOf: (moment: number) => number;
}

/** An axis of the time in which something ran: a pause, or the night before a resume, would leave no room for the steps. */
export function timeAxis(spans: readonly Span[]): TimeAxis {
  const stretches: { start: number; end: number; offset: number }[] = [];
  for (const [start, end] of spans.toSorted((left, right) => left[0] - right[0])) {
    const last = stretches.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else stretches.push({ start, end, offset: last ? last.offset + last.end - last.start : 0 });
  }
  function offsetOf(moment: number): number {
    const stretch = stretches.findLast(({ start }) => start <= moment);
    return stretch ? stretch.offset + Math.min(moment, stretch.end) - stretch.start : 0;
  }
  return { length: offsetOf(Infinity), offsetOf };
}
