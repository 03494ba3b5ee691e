import { join } from 'node:path';
import type { App } from '../../src/main/app/app.ts';
import { saveChain } from '../../src/main/app/chains/index.ts';
import { sha256Of } from '../../src/main/library/blobs.ts';
import { newId } from '../../src/main/library/ids.ts';
import { insertRun, type NewRun } from '../../src/main/library/runs/rows.ts';
import { tempFolder } from './app.ts';

/** A one-step chain with these care fields. */
export function chainWith(care: Record<string, any>, aim = 'Answer the question') {
  return { metadata: { care }, steps: [{ number: 1, title: 'Think', aim }] };
}

export async function addChain(app: App, name: string, care: Record<string, any> = {}, aim?: string) {
  return (await saveChain(app, { document: chainWith({ display_name: name, ...care }, aim) })).id;
}

/** A folder with the files and, in it, `chain/chain.json`, which lists `listed`. */
export function chainFolder(listed: unknown[], files: Record<string, string | Uint8Array> = {}) {
  const text = JSON.stringify(chainWith({ display_name: 'Report', context_files: listed }));
  const root = tempFolder({ ...files, 'chain/chain.json': text });
  return { root, text, path: join(root, 'chain', 'chain.json') };
}

/** A stored run with no steps, which holds the given file content. */
export function addRun({ library }: App, row: Partial<NewRun> = {}, file?: Uint8Array): string {
  const run = {
    id: newId(),
    chainName: 'Chain',
    status: 'succeeded' as const,
    startedAt: 1,
    updatedAt: 1,
    ...row,
  };
  const inputs = { input: 'Task', files: [], language: 'en', systemPrompt: '', model: { model: '' } };
  const setup = { chainText: null, inputs, files: [], budget: {} } as any;
  return insertRun(library, run, setup, new Map(file ? [[sha256Of(file), file]] : [])).id;
}
