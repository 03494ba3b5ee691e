// A large file crosses between the app and a window in pieces. As one message it would hold the thread, and take
// several times its size in memory.
import { randomUUID } from 'node:crypto';
import { openAsBlob } from 'node:fs';
import { appendFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { openScratch, type Scratch } from '../library/scratch.ts';
import { RepriseError } from '../messages/errors/index.ts';
import type { App } from './app.ts';
import { procedure } from './procedure.ts';

export interface Download {
  id: string;
  name: string;
  sizeBytes: number;
}

const pieceBytes = 2 * 2 ** 20;
/** A window that is closed half way never says so. */
const idleMs = 5 * 60_000;

/** By id, which is random, so apps in one process cannot meet each other's. */
const transfers = new Map<string, { path: string; expiry: NodeJS.Timeout; cancel(): Promise<void> }>();

function begin(app: App, path: string, scratch?: Scratch): string {
  const id = randomUUID();
  async function cancel(): Promise<void> {
    clearTimeout(transfer.expiry);
    app.bulkWork.delete(transfer);
    if (transfers.delete(id)) await scratch?.discard();
  }
  const transfer = { path, cancel, expiry: setTimeout(() => void cancel().catch(() => {}), idleMs).unref() };
  transfers.set(id, transfer);
  app.bulkWork.add(transfer);
  return id;
}

function pathOf(id: string): string {
  const transfer = transfers.get(id);
  if (!transfer) throw new RepriseError('transfer-broken-off');
  transfer.expiry.refresh();
  return transfer.path;
}

/** A file that stays where it is. */
export async function offerDownload(app: App, name: string, path: string): Promise<Download> {
  const { size } = await stat(path);
  return { id: begin(app, path), name, sizeBytes: size };
}

/** A file that `write` makes for the purpose, and that is removed once the window has it. */
export async function makeDownload<Written extends { name: string }>(
  app: App,
  write: (path: string) => Promise<Written>,
): Promise<Written & Download> {
  const scratch = openScratch(app.home);
  const path = join(scratch.folder, 'download');
  try {
    const written = await write(path);
    const { size } = await stat(path);
    return { ...written, id: begin(app, path, scratch), sizeBytes: size };
  } catch (error) {
    await scratch.discard();
    // The user has never heard of that path.
    if (!(error instanceof RepriseError) || error.params.path !== path) throw error;
    throw new RepriseError('library-disk-failed', { home: app.home });
  }
}

export function downloadOf(
  app: App,
  name: string,
  content: Uint8Array | Iterable<Uint8Array>,
): Promise<Download> {
  return makeDownload(app, async (path) => {
    await writeFile(path, content);
    return { name };
  });
}

export async function withUpload<Result>(
  id: string,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  try {
    const path = pathOf(id);
    clearTimeout(transfers.get(id)?.expiry);
    return await use(path);
  } finally {
    await transfers.get(id)?.cancel();
  }
}

const ofTransfer = z.object({ id: z.string() });

export const transfersProcedures = {
  /** The next piece of a download. */
  read: procedure
    .input(ofTransfer.extend({ offset: z.int().min(0) }))
    .handler(async ({ input: { id, offset } }) => {
      const file = await openAsBlob(pathOf(id));
      if (offset >= file.size) throw new RepriseError('transfer-broken-off');
      return new File([await file.slice(offset, offset + pieceBytes).bytes()], 'piece');
    }),
  beginUpload: procedure.handler(({ context: { app } }) => {
    const scratch = openScratch(app.home);
    return { id: begin(app, join(scratch.folder, 'upload'), scratch), pieceBytes };
  }),
  append: procedure
    .input(ofTransfer.extend({ piece: z.instanceof(Blob) }))
    .handler(async ({ context: { app }, input: { id, piece } }) => {
      await appendFile(pathOf(id), await piece.bytes()).catch(() => {
        throw new RepriseError('library-disk-failed', { home: app.home });
      });
    }),
  end: procedure.input(ofTransfer).handler(({ input }) => transfers.get(input.id)?.cancel()),
};
