import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// The build moves code between chunks, so a path relative to a source file would not survive it.
const packageRoot = dirname(createRequire(import.meta.url).resolve('reprise-desktop/package.json'));

/** The path of a file that ships with Reprise, such as `packageFile('resources', 'migrations')`. */
export function packageFile(...parts: string[]): string {
  const path = join(packageRoot, ...parts);
  // Other programs, such as Python, cannot read inside the packaged app's archive, so resources lie beside it.
  return parts[0] === 'resources' ? path.replace(/app\.asar(?=[\\/])/, 'app.asar.unpacked') : path;
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as { version: string }).version;
}

/** The file to start for a `*.worker.ts` beside the calling module: its source under test, else its build. */
export function workerFile(name: `./${string}.worker.ts`, callerUrl: string): string {
  if (callerUrl.endsWith('.ts')) return fileURLToPath(new URL(name, callerUrl));
  return packageFile('out', 'main', `${basename(name, '.ts')}.js`);
}
