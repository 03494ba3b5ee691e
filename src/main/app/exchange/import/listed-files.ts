// Which of the files that a browser sent is the one that a chain lists. Folders of clients hold many of one name.
import { posix, win32 } from 'node:path';
import type { ContextFile } from '../../../chain/care.ts';
import { fileName } from '../../../chain/provenance.ts';
import { note } from '../../../messages/notes/index.ts';
import { contentOf } from '../../files/read.ts';
import { differsFromEntry, type Upload } from '../../files/saved-file.ts';
import { addNote, type ImportJob } from './job.ts';
import type { ImportUpload } from './sources.ts';

/** The chosen folder may have been renamed since an absolute path was written, so its own name need not match. */
function liesAt(upload: string, listed: string, chainFile: string): boolean {
  const path = listed.replaceAll('\\', '/').normalize();
  const name = upload.normalize();
  if (!win32.isAbsolute(path) && !path.startsWith('~/'))
    return name === posix.join(posix.dirname(chainFile).normalize(), path);
  const tails = [name, name.slice(name.indexOf('/') + 1)];
  return tails.some((tail) => tail.includes('/') && path.endsWith(`/${tail}`));
}

/** By its path, else by the listed hash. Only where no hash is listed will a namesake beside the chain do, with a note. */
export function uploadFor(job: ImportJob, entry: ContextFile, chainFile: string): Upload | undefined {
  const name = fileName(entry.path);
  const namesakes = job.uploads.get(name.normalize()) ?? [];
  const differs = ({ bytes }: ImportUpload): boolean => differsFromEntry(entry, contentOf(bytes));
  const known =
    namesakes.find((upload) => liesAt(upload.name, entry.path, chainFile)) ??
    (entry.sha256 ? namesakes.find((upload) => !differs(upload)) : undefined);
  if (known) return { name, bytes: known.bytes, isInDoubt: differs(known) };

  const [beside, another] = namesakes.filter(
    (upload) => posix.dirname(upload.name) === posix.dirname(chainFile),
  );
  const guessed = beside && !another && !entry.sha256 && !differs(beside) ? beside : undefined;
  if (namesakes.length > 0)
    addNote(
      job,
      chainFile,
      note(guessed ? 'import-file-by-name' : 'import-file-not-matched', { name, path: entry.path }),
    );
  return guessed && { name, bytes: guessed.bytes };
}
