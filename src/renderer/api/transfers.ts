// Large files, which cross between the window and the app in pieces.
import type { Download } from '../../main/app/transfers.ts';
import type { ProgressScreen } from '../components/with-progress.tsx';
import { saveFile } from '../lib/save-file.ts';
import { client } from './client.ts';

export async function saveDownload({ id, name, sizeBytes }: Download, screen: ProgressScreen): Promise<void> {
  const { transfers } = client.exchange;
  // A browser keeps a large blob on disk.
  let content = new Blob();
  try {
    while (content.size < sizeBytes) {
      screen.show({ share: content.size / sizeBytes });
      const piece = await transfers.read({ id, offset: content.size }, { signal: screen.signal });
      content = new Blob([content, piece]);
    }
  } finally {
    await transfers.end({ id });
  }
  saveFile(name, content);
}

/** Gives the id by which a procedure finds the file. */
export async function upload(file: File, screen: ProgressScreen): Promise<string> {
  const { transfers } = client.exchange;
  const { id, pieceBytes } = await transfers.beginUpload();
  try {
    for (let offset = 0; offset < file.size; offset += pieceBytes) {
      screen.show({ share: offset / file.size });
      await transfers.append(
        { id, piece: file.slice(offset, offset + pieceBytes) },
        { signal: screen.signal },
      );
    }
    return id;
  } catch (error) {
    await transfers.end({ id });
    throw error;
  }
}
