import { resolve } from 'node:path';
import type { Cli } from './cli.ts';

/** What `--out` does, as a command's whole result. */
export async function saveOutput(cli: Cli, path: string, content: string | Blob): Promise<void> {
  const { writeExport } = await import('../app/exchange/write-export.ts');
  await writeExport(path, content);
  cli.say(`Wrote ${path}.`);
  cli.print({ path: resolve(path) }, () => '');
}
