import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import type { App } from '../../../src/main/app/app.ts';
import {
  addScanLanguage,
  downloadScanLanguage,
  listScanLanguages,
  removeScanLanguage,
} from '../../../src/main/app/documents/languages.ts';
import { sha256Of } from '../../../src/main/library/blobs.ts';
import { tempFolder, testApp } from '../../support/app.ts';
import { russianData } from '../../support/pdf.ts';

const bareApp = (): App => testApp({ env: { TESSDATA_PREFIX: undefined } });
const sourcesOf = (app: App) =>
  Object.fromEntries(listScanLanguages(app).map(({ code, source }) => [code, source]));
const atFirst = { eng: 'built-in', rus: 'not-installed' };

async function download(app: App, expected: Buffer, status: number, served: Buffer) {
  const server = createServer((_request, response) => response.writeHead(status).end(served)).listen(
    0,
    '127.0.0.1',
  );
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return downloadScanLanguage(app, 'rus', {
    offered: { rus: { url, sha256: sha256Of(expected), bytes: expected.length } },
  });
}

it.skipIf(!existsSync(russianData))('downloads a language into the library, and removes it', async () => {
  const [app, data] = [bareApp(), readFileSync(russianData)];
  const cutOff = { name: 'rus.traineddata', bytes: data.subarray(0, 2e6) };
  await expect(addScanLanguage(app, cutOff)).rejects.toMatchObject({ code: 'scan-language-invalid' });
  await download(app, data, 200, data);
  expect(sourcesOf(app).rus).toBe('library');
  await removeScanLanguage(app, 'rus');
  expect(sourcesOf(app)).toEqual(atFirst);
});

it.each([
  [200, 'scan-language-altered'],
  [404, 'scan-language-not-downloaded'],
])('keeps nothing of a reply with status %i that is not the pinned file', async (status, code) => {
  const app = bareApp();
  await expect(download(app, Buffer.from('data'), status, Buffer.from('Sign in'))).rejects.toMatchObject({
    code,
  });
  expect(sourcesOf(app)).toEqual(atFirst);
});

it.each(['deu.traineddata', 'notes.txt'])('refuses %s, which is no language', async (name) => {
  const app = bareApp();
  await expect(addScanLanguage(app, { name, bytes: Buffer.from('Not Found') })).rejects.toMatchObject({
    code: 'scan-language-invalid',
  });
  expect(sourcesOf(app)).toEqual(atFirst);
});

it('finds languages in TESSDATA_PREFIX, and never removes them', async () => {
  const app = testApp({
    env: { TESSDATA_PREFIX: tempFolder({ 'deu.traineddata': '', 'osd.traineddata': '' }) },
  });
  await expect(removeScanLanguage(app, 'deu')).rejects.toMatchObject({ code: 'scan-language-not-added' });
  expect(sourcesOf(app)).toEqual({ ...atFirst, deu: 'TESSDATA_PREFIX' });
});
