import { and, eq } from 'drizzle-orm';
import { RepriseError } from '../../messages/errors/index.ts';
import { blobSize, sha256Of } from '../blobs.ts';
import { newId } from '../ids.ts';
import type { Library } from '../library.ts';
import { exampleContent, type Example, type ExampleContent } from './example.ts';
import { exampleBlobs, examples, verdicts } from './schema.ts';

export type Verdict = Pick<typeof verdicts.$inferSelect, 'passed' | 'reasons'>;

/** Parsing leaves out the id, and puts the keys in one order. */
export const contentOfExample = (example: ExampleContent): ExampleContent => exampleContent.parse(example);

/** Equal for examples that ask and expect the same. */
export const fingerprintOfExample = (example: ExampleContent): string =>
  sha256Of(JSON.stringify(contentOfExample(example))).slice(0, 16);

/** In the order in which they were added. */
export function examplesOf({ db }: Library, chainId: string): Example[] {
  const rows = db
    .select()
    .from(examples)
    .where(eq(examples.chainId, chainId))
    .orderBy(examples.position)
    .all();
  return rows.map(({ id, position, content }) => ({ id, position, ...content }));
}

export function deleteExample(library: Library, chainId: string, id: string): void {
  const isIt = and(eq(examples.chainId, chainId), eq(examples.id, id));
  library.write(() => library.db.delete(examples).where(isIt).run());
}

/** Adds it, or replaces the one with its id. Its files must be among the blobs. */
export function putExample(library: Library, chainId: string, example: Example): void {
  const { db } = library;
  const { id, position, files } = example;
  library.write(() => {
    deleteExample(library, chainId, id);
    db.insert(examples)
      .values({ id, chainId, position, content: contentOfExample(example) })
      .run();
    for (const { sha256 } of files) {
      if (blobSize(library, sha256) === undefined) throw new RepriseError('blob-not-found');
      db.insert(exampleBlobs).values({ exampleId: id, sha256 }).onConflictDoNothing().run();
    }
  });
}

/** One that the chain has already is given back in place of a second copy. */
export function insertExamples(
  library: Library,
  chainId: string,
  contents: readonly ExampleContent[],
): { example: Example; isNew: boolean }[] {
  return library.write(() => {
    const before = examplesOf(library, chainId);
    const known = new Map(before.map((example) => [fingerprintOfExample(example), example]));
    const next = (before.at(-1)?.position ?? -1) + 1;
    return contents.map((content, index) => {
      const same = known.get(fingerprintOfExample(content));
      if (same) return { example: same, isNew: false };
      const example = { ...content, id: newId(), position: next + index };
      putExample(library, chainId, example);
      return { example, isNew: true };
    });
  });
}

export function putVerdict(
  library: Library,
  item: { batchId: string; position: number },
  verdict: Verdict,
): void {
  library.write(() =>
    library.db
      .insert(verdicts)
      .values({ ...item, ...verdict })
      .onConflictDoUpdate({ target: [verdicts.batchId, verdicts.position], set: verdict })
      .run(),
  );
}

/** By the item's position. */
export function verdictsOf({ db }: Library, batchId: string): Map<number, Verdict> {
  const rows = db.select().from(verdicts).where(eq(verdicts.batchId, batchId)).all();
  return new Map(rows.map(({ position, passed, reasons }) => [position, { passed, reasons }]));
}
