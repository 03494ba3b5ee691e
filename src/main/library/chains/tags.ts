// Tags that differ in case or in ё and е are one tag. Each chain keeps the spelling and the order that it was given.
import { eq, sql } from 'drizzle-orm';
import { prepared, type Library } from '../library.ts';
import { chainTags } from '../schema.ts';
import { foldText } from '../../text/fold.ts';
import { inserter, isAmong } from '../sql.ts';

const ofChain = eq(chainTags.chainId, sql.placeholder('chainId'));

const selectTags = prepared(({ db }) =>
  db.select({ label: chainTags.label }).from(chainTags).where(ofChain).orderBy(chainTags.position).prepare(),
);
const deleteTags = prepared(({ db }) => db.delete(chainTags).where(ofChain).prepare());
const insertTag = inserter(chainTags);

export const tagKey = (tag: string): string => foldText(tag.trim()).toWellFormed();

/** Trimmed, without blanks, and each in its first spelling. */
export function distinctTags(tags: readonly string[]): string[] {
  const byKey = new Map<string, string>();
  for (const tag of tags) if (!byKey.has(tagKey(tag))) byKey.set(tagKey(tag), tag.trim());
  return [...byKey.values()].filter(Boolean);
}

export function tagsOf(library: Library, chainId: string): string[] {
  return selectTags(library)
    .all({ chainId })
    .map(({ label }) => label);
}

export function replaceTags(library: Library, chainId: string, tags: readonly string[]): void {
  deleteTags(library).run({ chainId });
  for (const [position, label] of distinctTags(tags).entries())
    insertTag(library, { chainId, key: tagKey(label), label, position });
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
