export interface Range {
  least: number;
  most: number;
}

export const none: Range = { least: 0, most: 0 };

export function exactly(amount: number): Range {
  return { least: amount, most: amount };
}

export function sum(ranges: Iterable<Range>): Range {
  const total = { ...none };
  for (const { least, most } of ranges) {
    total.least += least;
    total.most += most;
  }
  return total;
}

export function times(left: Range, right: Range): Range {
  return { least: left.least * right.least, most: left.most * right.most };
}

export function atMost({ least, most }: Range, limit: number): Range {
  return { least: Math.min(least, limit), most: Math.min(most, limit) };
}

/** The range that holds every one of them. */
export function span(ranges: readonly Range[]): Range {
  return ranges.reduce(
    (all, { least, most }) => ({ least: Math.min(all.least, least), most: Math.max(all.most, most) }),
    ranges[0] ?? none,
  );
}
