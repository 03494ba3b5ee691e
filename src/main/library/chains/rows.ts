import { and, between, desc, eq, sql } from 'drizzle-orm';
import { RepriseError } from '../../messages/errors/index.ts';
import { prepared, type Library } from '../library.ts';
import { chainEntities, chains, chainVersions } from '../schema.ts';
import { foldText } from '../../text/fold.ts';
import { inserter } from '../sql.ts';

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

const selectVersion = prepared(({ db }) =>
  db
    .select()
    .from(chainVersions)
    .where(
      and(
        eq(chainVersions.chainId, sql.placeholder('chainId')),
        eq(chainVersions.number, sql.placeholder('number')),
      ),
    )
    .prepare(),
);

const selectByFingerprint = prepared(({ db }) =>
  db
    .select({ chainId: chainVersions.chainId, number: chainVersions.number })
    .from(chainVersions)
    .innerJoin(chains, eq(chains.id, chainVersions.chainId))
    .where(eq(chainVersions.fingerprint, sql.placeholder('fingerprint')))
    .orderBy(sql`${chains.deletedAt} is not null`, chains.serial, desc(chainVersions.number))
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

const insertChainRow = inserter(chains);

export function insertChain(library: Library, chain: NewChain): void {
  insertChainRow(library, {
    isFavourite: false,
    ...chain,
    nameKey: foldText(chain.name.trim()),
    usedAt: chain.updatedAt,
  });
}

export function updateChain({ db }: Library, id: string, changes: Partial<NewChain>): void {
  db.update(chains)
    .set({ ...changes, nameKey: changes.name && foldText(changes.name.trim()) })
    .where(eq(chains.id, id))
    .run();
}

export function versionRow(library: Library, chainId: string, number: number): VersionRow {
  const row = selectVersion(library).get({ chainId, number });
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

export const insertVersion = inserter(chainVersions);

/** Where this document is already: an original before its duplicates, and the bin last. */
export function versionWithFingerprint(
  library: Library,
  fingerprint: string,
): Pick<VersionRow, 'chainId' | 'number'> | undefined {
  return selectByFingerprint(library).get({ fingerprint });
}

const selectEntity = prepared(({ db }) =>
  db
    .select()
    .from(chainEntities)
    .where(eq(chainEntities.entityId, sql.placeholder('entityId')))
    .prepare(),
);

export function chainWithEntityId(library: Library, entityId: string): string | undefined {
  return selectEntity(library).get({ entityId })?.chainId;
}

export function addEntityId({ db }: Library, chainId: string, entityId: string): void {
  db.insert(chainEntities).values({ chainId, entityId }).onConflictDoNothing().run();
}
