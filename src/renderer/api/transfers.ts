// Large files, which cross between the window and the app in pieces.
import type { Download } from '../../main/app/transfers.ts';
import { withProgress, type ProgressScreen } from '../components/with-progress.tsx';
import { saveFile } from '../lib/save-file.ts';
import { client, perform } from './client.ts';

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

/** Asks the app for a file, and hands it to the user. */
export function download(title: string, ask: (options: { signal: AbortSignal }) => Promise<Download>): void {
  perform(() =>
    withProgress(title, async (screen) => saveDownload(await ask({ signal: screen.signal }), screen)),
  );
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
