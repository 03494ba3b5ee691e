import { eq, getTableColumns, sql } from 'drizzle-orm';
import { prepared, type Library } from '../library.ts';
import { runFollowUps } from './schema.ts';

export type FollowUp = Omit<typeof runFollowUps.$inferSelect, 'id' | 'run'>;

const selectOfRun = prepared(({ db }) => {
  const { id, run, ...columns } = getTableColumns(runFollowUps);
  return db
    .select(columns)
    .from(runFollowUps)
    .where(eq(run, sql.placeholder('key')))
    .orderBy(id)
    .prepare();
});

/** Oldest first, with those that were paid for and got no reply. */
export const paidFollowUps = (library: Library, key: number): FollowUp[] => selectOfRun(library).all({ key });

/** Those that were answered. */
export const listFollowUps = (library: Library, key: number): FollowUp[] =>
  paidFollowUps(library, key).filter(({ answer }) => answer !== '');

/** Call it inside `library.write`. */
export function insertFollowUp({ db }: Library, key: number, followUp: FollowUp): void {
  db.insert(runFollowUps)
    .values({ ...followUp, run: key })
    .run();
}

export type Totals = Pick<FollowUp, 'tokens' | 'cost'>;

export const noTotals: Totals = { tokens: null, cost: null };

/** What has no tokens called no model, or reported none, and adds nothing. An unknown price makes the sum unknown. */
export function addTotals(first: Totals, second: Totals): Totals {
  if (first.tokens === null || second.tokens === null) {
    const { tokens, cost } = second.tokens === null ? first : second;
    return { tokens, cost };
  }
  const cost = first.cost === null || second.cost === null ? null : first.cost + second.cost;
  return { tokens: first.tokens + second.tokens, cost };
}
