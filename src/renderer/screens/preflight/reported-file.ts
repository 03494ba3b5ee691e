import type { ChainFile } from '../files/actions.ts';
import type { PreflightReport } from './start-run.ts';

/** A report is spelled as the command line prints it. */
export function asChainFile({
  name,
  path,
  state,
  size_bytes,
  has_stored_copy,
}: PreflightReport['files'][number]): ChainFile {
  return { name, path, state, sizeBytes: size_bytes, hasStoredCopy: has_stored_copy };
}
