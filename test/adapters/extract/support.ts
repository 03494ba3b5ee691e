import { strToU8, zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { readFile } from '../../../src/main/adapters/extract/read-file.ts';

export const fixture = (name: string) =>
  readFileSync(new URL(`../../fixtures/documents/${name}`, import.meta.url));

export const zipOf = (parts: Record<string, string>) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([path, text]) => [path, strToU8(text)]))),
  );

export const read = (content: Uint8Array | string, name = 'file', encoding?: string) =>
  readFile({ name, bytes: typeof content === 'string' ? Buffer.from(content) : content, encoding });

export const textOf = async (content: Uint8Array | string, name?: string) => (await read(content, name)).text;

export const codesOf = ({ warnings }: { warnings: { code: string }[] }) => warnings.map(({ code }) => code);
