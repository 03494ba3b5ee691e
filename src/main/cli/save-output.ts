import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { messageOf, RepriseError } from '../messages/errors/index.ts';
import type { Cli } from './cli.ts';

export async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  try {
    await writeFile(path, content);
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    throw new RepriseError('run-export-unwritable', { path, cause });
  }
}

/** What `--out` does, as a command's whole result. */
export async function saveOutput(cli: Cli, path: string, content: string | Uint8Array): Promise<void> {
  await writeOutput(path, content);
  cli.say(`Wrote ${path}.`);
  cli.print({ path: resolve(path) }, () => '');
}
