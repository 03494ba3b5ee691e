import { and, eq, isNull, type SQL } from 'drizzle-orm';
import type { Library } from './library.ts';
import { approvals, chains } from './schema.ts';

/** One exact thing that a chain names. */
export interface Approvable {
  /** Such as `file` or `command`. */
  kind: string;
  /** The path, command line or host, as the user was shown it. */
  subject: string;
  /** Whatever else must stay as it was. The approval lapses when this changes. */
  digest: string;
}

export type Approval = typeof approvals.$inferSelect;

type Target = Pick<Approvable, 'kind' | 'subject'>;

const matching = (chainId: string, target?: Target): SQL | undefined =>
  and(
    eq(approvals.chainId, chainId),
    target && and(eq(approvals.kind, target.kind), eq(approvals.subject, target.subject)),
  );

export function approvalState(
  { db }: Library,
  chainId: string,
  thing: Approvable,
): 'approved' | 'lapsed' | 'unapproved' {
  const stored = db.select().from(approvals).where(matching(chainId, thing)).get();
  if (!stored) return 'unapproved';
  return stored.digest === thing.digest ? 'approved' : 'lapsed';
}

export function approve(library: Library, chainId: string, { kind, subject, digest }: Approvable): void {
  library.write(() => {
    withdrawApprovals(library, chainId, { kind, subject });
    library.db.insert(approvals).values({ chainId, kind, subject, digest, approvedAt: Date.now() }).run();
  });
}

/** Withdraws one approval, or all of the chain's, and says how many there were. */
export function withdrawApprovals(library: Library, chainId: string, target?: Target): number {
  return library.write(() => library.db.delete(approvals).where(matching(chainId, target)).run().changes);
}

/** Those of one chain, or of all. */
export function listApprovals({ db }: Library, chainId?: string): Approval[] {
  return db
    .select()
    .from(approvals)
    .where(chainId === undefined ? undefined : matching(chainId))
    .orderBy(approvals.approvedAt)
    .all();
}

/** The approvals of every chain that is not in the bin, by chain. */
export function approvalsByChain({ db }: Library): (Omit<Approval, 'digest'> & { chainName: string })[] {
  const { chainId, kind, subject, approvedAt } = approvals;
  return db
    .select({ chainId, chainName: chains.name, kind, subject, approvedAt })
    .from(approvals)
    .innerJoin(chains, eq(chains.id, chainId))
    .where(isNull(chains.deletedAt))
    .orderBy(chains.name, chainId, approvedAt)
    .all();
}
