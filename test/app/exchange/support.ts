import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { memberOf, writeArchive } from '../../../src/main/app/exchange/archive.ts';

export const fixturePath = (name: string) =>
  fileURLToPath(new URL(`../../fixtures/exchange/${name}`, import.meta.url));
export const fixtureText = (name: string) => readFileSync(fixturePath(name), 'utf8');

export const chainNamed = (name: string, care = {}) => ({
  metadata: { care: { display_name: name, ...care } },
  steps: [{ number: 1, title: 'Think', aim: `Think about ${name}` }],
});

export const bytesOf = (content: unknown) =>
  Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));

export const upload = (name: string, content: unknown) => ({ name, bytes: bytesOf(content) });

export async function archiveOf(members: Record<string, unknown>) {
  const archive = writeArchive(
    Object.entries(members).map(([path, content]) => memberOf(path, bytesOf(content))),
  );
  return new Response(archive).bytes();
}

export const row = (number: number, result: string, more = {}) => ({
  step_number: number,
  step_title: `Step ${number}`,
  success: true,
  result,
  ...more,
});
