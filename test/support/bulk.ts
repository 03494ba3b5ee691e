// What the window does with the procedures for bulk work.
import type { RouterClient } from '@orpc/server';
import { openAsBlob } from 'node:fs';
import { join } from 'node:path';
import type { App } from '../../src/main/app/app.ts';
import { getChain } from '../../src/main/app/chains/index.ts';
import { exportBundle } from '../../src/main/app/exchange/export-bundle.ts';
import type { Router } from '../../src/main/app/router.ts';
import type { ProgressUpdate } from '../../src/main/app/streams.ts';
import type { Download } from '../../src/main/app/transfers.ts';
import { tempFolder } from './app.ts';

type Client = RouterClient<Router>;

export async function reportOf<Report>(updates: Promise<AsyncIterable<ProgressUpdate<unknown, Report>>>) {
  return (await Array.fromAsync(await updates)).at(-1)!.report!;
}

export async function downloaded({ exchange: { transfers } }: Client, { id, name, sizeBytes }: Download) {
  const pieces: File[] = [];
  for (let offset = 0; offset < sizeBytes; offset += pieces.at(-1)!.size)
    pieces.push(await transfers.read({ id, offset }));
  await transfers.end({ id });
  return new File(pieces, name);
}

export async function uploaded({ exchange: { transfers } }: Client, file: File) {
  const { id, pieceBytes } = await transfers.beginUpload();
  for (let offset = 0; offset < file.size; offset += pieceBytes)
    await transfers.append({ id, piece: file.slice(offset, offset + pieceBytes) });
  return { upload: id, name: file.name };
}

export async function bundleOf(app: App, chain: string, { withRuns = false } = {}) {
  const path = join(tempFolder(), 'bundle.tar.gz');
  await exportBundle(app, [getChain(app, chain)], { path, withRuns });
  return openAsBlob(path);
}
