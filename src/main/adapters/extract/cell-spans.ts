// RTF and .doc store no grid, only each cell's right edge. A merged cell is just a wider one.

const isFiner = (grid: number[], than: number[]): boolean =>
  grid.length > than.length && than.every((edge) => grid.includes(edge));

/** How many columns each cell covers, judged by the rows above and below that divide the same width further. */
export function cellSpans(edgesByRow: number[][]): number[][] {
  const grids = [...edgesByRow];
  for (const step of [1, -1]) {
    for (let at = step > 0 ? 1 : grids.length - 2; at >= 0 && at < grids.length; at += step) {
      const neighbour = grids[at - step] ?? [];
      if (isFiner(neighbour, grids[at] ?? [])) grids[at] = neighbour;
    }
  }
  return edgesByRow.map((edges, row) => {
    const columns = edges.map((edge) => grids[row]?.indexOf(edge) ?? 0);
    return columns.map((column, at) => Math.max(1, column - (columns[at - 1] ?? -1)));
  });
}
