import type { TextRange } from './places.ts';

/** The first index below `length` from which on `holds` is true, or else `length`. */
export function firstIndex(length: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the first of these ordered ranges that ends after `offset`. */
export const indexAt = (ranges: readonly TextRange[], offset: number): number =>
  firstIndex(ranges.length, (index) => (ranges[index]?.end ?? 0) > offset);
