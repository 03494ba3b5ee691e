import { CFB } from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { readFile } from '../../../src/main/adapters/extract/read-file.ts';

export const fixture = (name: string) =>
  readFileSync(new URL(`../../fixtures/documents/${name}`, import.meta.url));

export const zipOf = (parts: Record<string, string>) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([path, text]) => [path, strToU8(text)]))),
  );

export function compoundFileOf(streams: Record<string, Buffer>): Buffer {
  const container = CFB.utils.cfb_new();
  for (const [path, content] of Object.entries(streams)) CFB.utils.cfb_add(container, `/${path}`, content);
  return CFB.write(container, { type: 'buffer' });
}

export const read = (content: Uint8Array | string, name = 'file', encoding?: string) =>
  readFile({ name, bytes: typeof content === 'string' ? Buffer.from(content) : content, encoding });

export const textOf = async (content: Uint8Array | string, name?: string) => (await read(content, name)).text;

export const codesOf = ({ warnings }: { warnings: { code: string }[] }) => warnings.map(({ code }) => code);
