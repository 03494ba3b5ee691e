// Tags that differ in case or in ё and е are one tag. Each chain keeps the spelling and the order that it was given.
import { eq } from 'drizzle-orm';
import type { Library } from '../library.ts';
import { chainTags } from '../schema.ts';
import { foldText } from '../../text/fold.ts';
import { isAmong } from '../sql.ts';

export const tagKey = (tag: string): string => foldText(tag.trim()).toWellFormed();

/** Trimmed, without blanks, and each in its first spelling. */
export function distinctTags(tags: readonly string[]): string[] {
  const byKey = new Map<string, string>();
  for (const tag of tags) if (!byKey.has(tagKey(tag))) byKey.set(tagKey(tag), tag.trim());
  return [...byKey.values()].filter(Boolean);
}

export function tagsOf({ db }: Library, chainId: string): string[] {
  const rows = db.select().from(chainTags).where(eq(chainTags.chainId, chainId)).orderBy(chainTags.position);
  return rows.all().map(({ label }) => label);
}

export function replaceTags({ db }: Library, chainId: string, tags: readonly string[]): void {
  db.delete(chainTags).where(eq(chainTags.chainId, chainId)).run();
  for (const [position, label] of distinctTags(tags).entries())
    db.insert(chainTags)
      .values({ chainId, key: tagKey(label), label, position })
      .run();
}

/** The ids of the chains that have any of the tags, in the bin or not. */
export function chainsTagged({ db }: Library, tags: readonly string[]): string[] {
  return db
    .selectDistinct({ id: chainTags.chainId })
    .from(chainTags)
    .where(isAmong(chainTags.key, tags.map(tagKey)))
    .all()
    .map(({ id }) => id);
}
