import { damaged, type SourceFile } from '../extraction.ts';
import { readByFormat } from '../read-file.ts';

/** The file that holds the pages: this one or, in a mail, the attachment that a place names. */
export async function pagesIn(file: SourceFile, attachment?: string): Promise<Uint8Array> {
  if (attachment === undefined) return file.bytes;
  let found: Uint8Array | undefined;
  await readByFormat(file, async (attached, name) => {
    if (attachment === name) found = attached.bytes;
    else if (attachment.startsWith(`${name}/`))
      found = await pagesIn(attached, attachment.slice(name.length + 1));
    return { kind: 'text', text: '', places: [], tables: [], warnings: [] };
  });
  if (!found) throw damaged();
  return found;
}
