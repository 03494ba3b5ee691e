import { eq } from 'drizzle-orm';
import { putBlob } from '../blobs.ts';
import type { Library } from '../library.ts';
import { findRunRow } from './rows.ts';
import { runOutputs } from './schema.ts';

export interface RunOutput {
  name: string;
  sha256: string;
  sizeBytes: number;
}

/** Keeps a file that a run made, and gives its SHA-256. */
export function saveRunOutput(
  library: Library,
  runId: string,
  { name, bytes }: { name: string; bytes: Uint8Array },
): string {
  return library.write(() => {
    const sha256 = putBlob(library, bytes);
    const output = { run: findRunRow(library, runId).key, name, sha256, size: bytes.length };
    library.db.insert(runOutputs).values(output).onConflictDoNothing().run();
    return sha256;
  });
}

export function listRunOutputs({ db }: Library, key: number): RunOutput[] {
  return db
    .select({ name: runOutputs.name, sha256: runOutputs.sha256, sizeBytes: runOutputs.size })
    .from(runOutputs)
    .where(eq(runOutputs.run, key))
    .all();
}
