import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';

/** Like `inArray`, with one parameter however long the list is. SQLite takes at most 32,766. */
export function isAmong(column: SQLWrapper, values: readonly (string | number)[]): SQL {
  return sql`${column} in (select value from json_each(${JSON.stringify(values)}))`;
}
