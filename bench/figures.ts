export interface Figure {
  work: string;
  reprise: string;
  carl?: string;
  /** Other programs' figures, for work that CARL does not do. */
  peers?: string;
  target: string;
  /** Undefined when CARL or Chromium is needed, and is not installed. */
  isMet: boolean | undefined;
}

/** Measures some rows of the table. Its files go in `folder`, which is removed afterwards. */
export type Benchmark = (folder: string, options: { chains: number; pdf?: string }) => Promise<Figure[]>;

export function median(values: readonly number[]): number {
  return values.toSorted((left, right) => left - right)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of `rounds` measurements, taken one after another. */
export async function medianOf(rounds: number, measure: () => Promise<number>): Promise<number> {
  const values: number[] = [];
  for (let round = 0; round < rounds; round++) values.push(await measure());
  return median(values);
}

export function amount(value: number, unit: string): string {
  return `${value.toLocaleString('en', { maximumSignificantDigits: 3 })} ${unit}`;
}

function verdict({ isMet }: Figure): string {
  if (isMet === undefined) return 'skipped';
  return isMet ? 'met' : '**missed**';
}

export function markdownTable(figures: readonly Figure[]): string {
  const head = ['Work', 'Reprise', 'CARL, or others', 'Target', 'Result'];
  const body = figures.map((row) => [
    row.work,
    row.reprise,
    row.carl ?? row.peers ?? '',
    row.target,
    verdict(row),
  ]);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((row) => row[column]?.length ?? 0)));
  return [head, widths.map((width) => '-'.repeat(width)), ...body]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}
