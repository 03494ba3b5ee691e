// The files that a program is handed, and those that are taken from it.
import { createHash } from 'node:crypto';
import { lstat, mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isJsonObject, type Json } from '../../chain/json.ts';
import type { Artifact, DeclaredFile, ProgramJob } from '../../engine/ports/programs.ts';
import { valueText } from '../../engine/programs/words.ts';
import { withTimeLimit } from '../../engine/timing.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { message } from '../../messages/index.ts';

const maxFileBytes = 1_000_000;
const maxTotalBytes = 4_000_000;

const sha256Of = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

function bytesOf(name: string, value: Json): Buffer {
  if (!isJsonObject(value) || typeof value.content_base64 !== 'string' || !('sha256' in value))
    return Buffer.from(valueText(value));
  const bytes = Buffer.from(value.content_base64, 'base64');
  if (bytes.length === value.size_bytes && sha256Of(bytes) === value.sha256) return bytes;
  throw new RepriseError('artifact-damaged', { name });
}

export interface LaidOutFiles {
  /** They tell the program where each file is. */
  variables: Record<string, string>;
  takeOutputs(): Promise<Record<string, Artifact>>;
}

/** `root` is the real path of a workspace. */
export async function layOutFiles(
  root: string,
  files: NonNullable<ProgramJob['files']>,
  signal: AbortSignal,
): Promise<LaidOutFiles> {
  let total = 0;
  function count({ name, max_bytes }: DeclaredFile, size: number): void {
    const limit = Math.min(max_bytes ?? Infinity, maxFileBytes);
    if (size > limit) throw new RepriseError('artifact-too-large', { name, size, limit });
    total += size;
    if (total > maxTotalBytes) throw new RepriseError('artifacts-too-large', { limit: maxTotalBytes });
  }
  const inTime = <Value>(name: string, work: (signal: AbortSignal) => Promise<Value>): Promise<Value> =>
    withTimeLimit({ seconds: files.timeout, what: message('the-artifact', { name }) }, signal, work);

  const variables: Record<string, string> = {};
  async function place(side: 'in' | 'out', { name, path }: DeclaredFile): Promise<string> {
    const full = join(root, side, path);
    await mkdir(dirname(full), { recursive: true });
    variables[`CARL_ARTIFACT_${side.toUpperCase()}_${name.toUpperCase()}`] = full;
    return full;
  }

  async function take(file: DeclaredFile): Promise<[string, Artifact]> {
    const { name, path, media_type } = file;
    const full = join(root, 'out', path);
    const stats = await lstat(full).catch(() => undefined);
    if (!stats) throw new RepriseError('artifact-missing', { name, path });
    // A folder on the way may be a link too.
    if (!stats.isFile() || (await realpath(full)) !== full)
      throw new RepriseError('artifact-not-a-file', { name, path });
    count(file, stats.size);
    const bytes = await inTime(name, (limited) => readFile(full, { signal: limited }));
    return [
      name,
      {
        name,
        path,
        media_type,
        size_bytes: bytes.length,
        sha256: sha256Of(bytes),
        content_base64: bytes.toString('base64'),
      },
    ];
  }

  await mkdir(join(root, 'out'));
  for (const file of files.inputs) {
    const bytes = bytesOf(file.name, file.value);
    count(file, bytes.length);
    const path = await place('in', file);
    await inTime(file.name, (limited) => writeFile(path, bytes, { signal: limited }));
  }
  for (const file of files.outputs) await place('out', file);
  return {
    variables,
    takeOutputs: async () => Object.fromEntries(await Promise.all(files.outputs.map(take))),
  };
}
