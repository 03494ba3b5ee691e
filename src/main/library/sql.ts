import { getTableColumns, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { SQLiteInsertValue, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { prepared, type Library } from './library.ts';

/** Like `inArray`, with one parameter however long the list is. SQLite takes at most 32,766. */
export function isAmong(column: SQLWrapper, values: readonly (string | number)[]): SQL {
  return sql`${column} in (select value from json_each(${JSON.stringify(values)}))`;
}

/** Inserts whole rows through one prepared statement, and gives the rowid. A column that is left out is null, not its default. */
export function inserter<Table extends SQLiteTable>(
  table: Table,
): (library: Library, row: Table['$inferInsert']) => number {
  const columns = Object.keys(getTableColumns(table));
  const placeholders = Object.fromEntries(columns.map((name) => [name, sql.placeholder(name)]));
  const nulls = Object.fromEntries(columns.map((name) => [name, null]));
  const statement = prepared(({ db }) =>
    db
      .insert(table)
      .values(placeholders as SQLiteInsertValue<Table>)
      .prepare(),
  );
  return (library, row) => Number(statement(library).run({ ...nulls, ...row }).lastInsertRowid);
}
