import { and, between, desc, eq, sql } from 'drizzle-orm';
import { RepriseError } from '../../messages/errors/index.ts';
import { prepared, type Library } from '../library.ts';
import { chainEntities, chains, chainVersions } from '../schema.ts';
import { foldText } from '../../text/fold.ts';

export type ChainRow = typeof chains.$inferSelect;
export type VersionRow = typeof chainVersions.$inferSelect;
type NewChain = Omit<typeof chains.$inferInsert, 'nameKey' | 'usedAt'>;

const selectChain = prepared(({ db }) =>
  db
    .select()
    .from(chains)
    .where(eq(chains.id, sql.placeholder('id')))
    .prepare(),
);

/** Also finds a chain that is in the bin. */
export function findChainRow(library: Library, id: string): ChainRow | undefined {
  return selectChain(library).get({ id });
}

export function chainRow(library: Library, id: string): ChainRow {
  const row = findChainRow(library, id);
  if (!row) throw new RepriseError('chain-not-found', { chain: id });
  return row;
}

/** Case and ё do not count. Those in the bin are among them. */
export function chainsNamed({ db }: Library, name: string): ChainRow[] {
  return db
    .select()
    .from(chains)
    .where(eq(chains.nameKey, foldText(name.trim())))
    .orderBy(chains.serial)
    .all();
}

export function chainsWithIdStarting({ db }: Library, start: string): ChainRow[] {
  return db
    .select()
    .from(chains)
    .where(between(chains.id, start, `${start}~`))
    .all();
}

export function insertChain({ db }: Library, chain: NewChain): void {
  const nameKey = foldText(chain.name.trim());
  db.insert(chains)
    .values({ ...chain, nameKey, usedAt: chain.updatedAt })
    .run();
}

export function updateChain({ db }: Library, id: string, changes: Partial<NewChain>): void {
  db.update(chains)
    .set({ ...changes, nameKey: changes.name && foldText(changes.name.trim()) })
    .where(eq(chains.id, id))
    .run();
}

export function versionRow({ db }: Library, chainId: string, number: number): VersionRow {
  const isWanted = and(eq(chainVersions.chainId, chainId), eq(chainVersions.number, number));
  const row = db.select().from(chainVersions).where(isWanted).get();
  if (!row) throw new RepriseError('version-not-found', { number });
  return row;
}

/** Newest first. */
export function versionRows({ db }: Library, chainId: string): VersionRow[] {
  return db
    .select()
    .from(chainVersions)
    .where(eq(chainVersions.chainId, chainId))
    .orderBy(desc(chainVersions.number))
    .all();
}

export function insertVersion({ db }: Library, version: typeof chainVersions.$inferInsert): void {
  db.insert(chainVersions).values(version).run();
}

/** Where this document is already: an original before its duplicates, and the bin last. */
export function versionWithFingerprint(
  { db }: Library,
  fingerprint: string,
): Pick<VersionRow, 'chainId' | 'number'> | undefined {
  return db
    .select({ chainId: chainVersions.chainId, number: chainVersions.number })
    .from(chainVersions)
    .innerJoin(chains, eq(chains.id, chainVersions.chainId))
    .where(eq(chainVersions.fingerprint, fingerprint))
    .orderBy(sql`${chains.deletedAt} is not null`, chains.serial, desc(chainVersions.number))
    .get();
}

export function chainWithEntityId({ db }: Library, entityId: string): string | undefined {
  return db.select().from(chainEntities).where(eq(chainEntities.entityId, entityId)).get()?.chainId;
}

export function addEntityId({ db }: Library, chainId: string, entityId: string): void {
  db.insert(chainEntities).values({ chainId, entityId }).onConflictDoNothing().run();
}
