// A saved file for people to look at: as it is, as text, and against its stored copy.
import { filesOf } from '../../library/chains/files.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { withEllipsis } from '../../text/ellipsis.ts';
import type { App } from '../app.ts';
import { readDocument, type DocumentSource } from '../documents/index.ts';
import { fileNamed } from './edit.ts';
import { inspectSaved } from './inspect.ts';
import { contentName } from './saved-file.ts';

export interface FileChanges {
  added: number;
  removed: number;
  /** Each line starts with `+`, `-` or a space. Empty if the bytes differ and the text does not. */
  hunks: { oldStart: number; newStart: number; lines: string[] }[];
  /** False if there were too many changes to find or to show them all. */
  isComplete: boolean;
}

const maxEdits = 4000;
const maxLineLength = 2000;

/** Today's file where it may be read, else the stored copy; or the stored copy in any case. */
export async function openSavedFile(
  app: App,
  chainId: string,
  name: string,
  which: 'current' | 'stored' = 'current',
): Promise<DocumentSource> {
  const saved = fileNamed(filesOf(app.library, chainId), name);
  if (which === 'stored' && saved.copySha256 === null) throw new RepriseError('file-has-no-copy', { name });
  const [file] = await inspectSaved(app, chainId, saved, { storedFiles: which === 'stored' });
  if (file.bytes)
    return { name: contentName(saved), bytes: file.bytes, sha256: file.sha256, encoding: file.encoding };
  if (file.hasStoredCopy) return openSavedFile(app, chainId, name, 'stored');
  throw new RepriseError('file-not-available', { name });
}

/** How the text of today's file differs from that of the stored copy. */
export async function fileChanges(
  app: App,
  chainId: string,
  name: string,
  signal?: AbortSignal,
): Promise<FileChanges> {
  const textOf = async (which: 'current' | 'stored'): Promise<string> =>
    `${(await readDocument(app, await openSavedFile(app, chainId, name, which), signal)).text.trimEnd()}\n`;
  const [before, after] = [await textOf('stored'), await textOf('current')];
  const { structuredPatch } = await import('diff');
  const patch = structuredPatch(name, name, before, after, '', '', {
    context: 2,
    maxEditLength: maxEdits,
    timeout: 500,
  });
  const hunks = (patch?.hunks ?? []).map(({ oldStart, newStart, lines }) => ({
    oldStart,
    newStart,
    lines: lines.map((line) => withEllipsis(line, maxLineLength)),
  }));
  const marked = (sign: string): number =>
    hunks.flatMap(({ lines }) => lines).filter((line) => line.startsWith(sign)).length;
  return { added: marked('+'), removed: marked('-'), hunks, isComplete: patch !== undefined };
}
