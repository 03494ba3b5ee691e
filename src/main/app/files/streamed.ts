import { approvalState } from '../../library/approvals.ts';
import { storedContent, type Content } from '../../library/blobs.ts';
import { filesOf, type ChainFileRow } from '../../library/chains/files.ts';
import type { App } from '../app.ts';
import { approvalFor, lastOfEachName } from './inspect.ts';
import { reach } from './paths.ts';
import { tryStreaming } from './read.ts';

interface StreamedFile {
  name: string;
  encoding?: string;
  /** Absent if it can be had neither way. */
  content?: Content;
}

async function contentToday({ library }: App, file: ChainFileRow): Promise<Content | undefined> {
  const { chainId, path, trustedRoot } = file;
  const reached = path === null ? undefined : reach(path, trustedRoot);
  if (path === null || !reached) return undefined;
  const isAllowed =
    reached.isTrusted || approvalState(library, chainId, approvalFor(path, reached.realPath)) === 'approved';
  const content = isAllowed ? await tryStreaming(reached.realPath) : undefined;
  return typeof content === 'object' ? content : undefined;
}

/** What a run would read today, or failing that the stored copies, with none of it held in memory. */
export async function streamedFiles(app: App, chainId: string): Promise<StreamedFile[]> {
  const files: StreamedFile[] = [];
  for (const file of lastOfEachName(filesOf(app.library, chainId)).kept) {
    const { name, copySha256: copy } = file;
    const today = await contentToday(app, file);
    const content = today ?? (copy === null ? undefined : storedContent(app.library, copy));
    files.push({ name, encoding: file.encoding ?? undefined, content });
  }
  return files;
}
