import type { TextBuilder } from '../text-builder.ts';

const spanOf = (written: string | undefined): number =>
  Math.min(1000, Math.max(1, Math.trunc(Number(written)) || 1));

/** A table as it is parsed. Old exports leave rows and cells unclosed, so each ends where the next starts. */
export class HtmlTable {
  readonly #outer: TextBuilder;
  readonly #rows: (TextBuilder | undefined)[][] = [];
  /** For each column, how many rows from the top are taken by the cells so far. */
  readonly #taken: number[] = [];
  /** Where text goes: the last cell, or before any, the page. */
  text: TextBuilder;

  constructor(outer: TextBuilder) {
    this.text = this.#outer = outer;
  }

  startRow(): void {
    this.#rows.push([]);
  }

  startCell({ colspan, rowspan }: Record<string, string>): void {
    if (this.#rows.length === 0) this.startRow();
    const row = this.#rows.at(-1) ?? [];
    let column = row.length;
    while ((this.#taken[column] ?? 0) >= this.#rows.length) column += 1;
    row[column] = this.text = this.#outer.nested();
    row.length = column + spanOf(colspan);
    for (; column < row.length; column += 1) this.#taken[column] = this.#rows.length - 1 + spanOf(rowspan);
  }

  end(): void {
    this.#outer.table(this.#rows);
  }
}
