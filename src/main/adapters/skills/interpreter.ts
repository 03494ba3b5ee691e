import { open } from 'node:fs/promises';
import { extname, posix } from 'node:path';
import { isLocalFile } from '../paths.ts';

type Words = [program: string, ...args: string[]];

const shell = process.platform === 'win32' ? 'sh' : '/bin/sh';

const byExtension = new Map(
  Object.entries({
    '.bash': 'bash',
    '.js': 'node',
    '.mjs': 'node',
    '.cjs': 'node',
    '.ps1': 'pwsh',
    '.rb': 'ruby',
    '.pl': 'perl',
  }),
);

/** The words of the `#!` line, less `env` and its own options. */
async function wordsAskedFor(script: string): Promise<string[]> {
  await using file = await open(script);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(512));
  const words = /^\uFEFF?#!(.*)/.exec(buffer.toString('utf8', 0, bytesRead))?.[1]?.match(/\S+/g) ?? [];
  if (posix.basename(words[0] ?? '') !== 'env') return words;
  const start = words.findIndex((word, index) => index > 0 && !/^-|=/.test(word));
  return start < 0 ? [] : words.slice(start);
}

/**
 * What runs a script: the program that its first line names, else the one for its extension. Any Python is the step's
 * `python`, which has the skill's packages.
 */
export async function interpreterOf(script: string, python: string): Promise<Words> {
  const extension = extname(script).toLowerCase();
  if (extension === '.py' && python !== 'python') return [python];
  const [asked, ...args] = await wordsAskedFor(script);
  if (asked === undefined) return [extension === '.py' ? python : (byExtension.get(extension) ?? shell)];
  const name = posix.basename(asked);
  if (/^python[\d.]*$/.test(name)) return [python, ...args];
  // The line was written for its author's system, and the program may lie elsewhere on this one.
  return [posix.isAbsolute(asked) && (await isLocalFile(asked)) ? asked : name, ...args];
}
