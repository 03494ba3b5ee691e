// The languages in which scans are recognised.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { asBuffer } from '../../adapters/extract/extraction.ts';
import type { LanguageFile } from '../../adapters/extract/scans/recognised-page.ts';
import { sha256Of } from '../../library/blobs.ts';
import { explainStorageFailure } from '../../library/failures.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';

export interface ScanLanguage {
  code: string;
  /** In English. */
  name: string;
  source: 'built-in' | 'library' | 'TESSDATA_PREFIX' | 'not-installed';
}

type Downloads = Record<string, { url: string; sha256: string; bytes: number }>;

const downloads: Downloads = {
  rus: {
    url: 'https://raw.githubusercontent.com/tesseract-ocr/tessdata_fast/4.1.0/rus.traineddata',
    sha256: 'e16e5e036cce1d9ec2b00063cf8b54472625b9e14d893a169e2b0dedeb4df225',
    bytes: 3_861_738,
  },
};

const ownFolder = (app: App): string => join(app.home, 'languages');

/** `osd` and `equ` are Tesseract's data for orientation and equations. */
const codeOf = (fileName: string): string | undefined =>
  /^(?!osd|equ)([a-z]{3}(?:_[a-z]+)*)\.traineddata$/.exec(fileName)?.[1];

function filesIn(folder: string | undefined): LanguageFile[] {
  if (!folder || !existsSync(folder) || !statSync(folder).isDirectory()) return [];
  return readdirSync(folder).flatMap((name) => {
    const code = codeOf(name);
    return code && code !== 'eng' ? [{ code, path: join(folder, name) }] : [];
  });
}

/** Besides English. The library's own file is preferred. */
export function languageFiles(app: App): LanguageFile[] {
  const found = [...filesIn(app.env.TESSDATA_PREFIX), ...filesIn(ownFolder(app))];
  return [...new Map(found.map((file) => [file.code, file])).values()].sort((one, other) =>
    one.code < other.code ? -1 : 1,
  );
}

const nameOf = (code: string): string =>
  new Intl.DisplayNames('en', { type: 'language' }).of(code.slice(0, 3)) ?? code;

/** Those that are installed, and then those that can be downloaded. */
export function listScanLanguages(app: App): ScanLanguage[] {
  const sources = new Map<string, ScanLanguage['source']>([['eng', 'built-in']]);
  for (const { code, path } of languageFiles(app))
    sources.set(code, path === join(ownFolder(app), `${code}.traineddata`) ? 'library' : 'TESSDATA_PREFIX');
  for (const code of Object.keys(downloads)) if (!sources.has(code)) sources.set(code, 'not-installed');
  return [...sources].map(([code, source]) => ({ code, name: nameOf(code), source }));
}

/** The file begins with a count of its parts and their offsets. The engine needs the neural network, the eighteenth. */
function isLanguageData(bytes: Buffer): boolean {
  const parts = bytes.length >= 4 ? bytes.readInt32LE(0) : 0;
  if (parts < 18 || 4 + 8 * parts > bytes.length) return false;
  const offsets = Array.from({ length: parts }, (_, part) => bytes.readBigInt64LE(4 + 8 * part));
  return offsets[17] !== -1n && offsets.every((offset) => offset >= -1n && offset < bytes.length);
}

export async function addScanLanguage(
  app: App,
  { name, bytes }: { name: string; bytes: Uint8Array },
): Promise<ScanLanguage> {
  const code = codeOf(name);
  if (code === 'eng') throw new RepriseError('scan-language-built-in');
  if (!code || !isLanguageData(asBuffer(bytes))) throw new RepriseError('scan-language-invalid', { name });
  // Another process must never load half a file.
  const partial = join(ownFolder(app), `${crypto.randomUUID()}.partial`);
  try {
    await mkdir(ownFolder(app), { recursive: true });
    await writeFile(partial, bytes);
    await rename(partial, join(ownFolder(app), name));
  } catch (error) {
    throw explainStorageFailure(error, app.home);
  }
  app.changes.publish('scans', 'chains');
  return { code, name: nameOf(code), source: 'library' };
}

/** Only from the library's own folder. */
export async function removeScanLanguage(app: App, code: string): Promise<void> {
  const file = filesIn(ownFolder(app)).find((own) => own.code === code);
  if (!file) throw new RepriseError('scan-language-not-added', { code });
  await rm(file.path, { force: true });
  app.changes.publish('scans', 'chains');
}

async function fetchAtMost(app: App, url: string, mostBytes: number, signal?: AbortSignal): Promise<Buffer> {
  const { openDispatcher, networkFault } = await import('../../adapters/web/dispatcher.ts');
  const { fetch, dispatcher } = await openDispatcher(new URL(url), app.env);
  try {
    const patience = AbortSignal.any([AbortSignal.timeout(5 * 60_000), ...(signal ? [signal] : [])]);
    const response = await fetch(url, { dispatcher, signal: patience });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const chunks: Uint8Array[] = [];
    let length = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      chunks.push(chunk);
      if ((length += chunk.length) > mostBytes) break;
    }
    return Buffer.concat(chunks);
  } catch (error) {
    signal?.throwIfAborted();
    throw new RepriseError('scan-language-not-downloaded', { url, cause: networkFault(error) });
  } finally {
    await dispatcher.destroy();
  }
}

/** Only ever at the user's request. */
export async function downloadScanLanguage(
  app: App,
  code: string,
  { signal, offered = downloads }: { signal?: AbortSignal; offered?: Downloads } = {},
): Promise<ScanLanguage> {
  const download = Object.hasOwn(offered, code) ? offered[code] : undefined;
  if (!download)
    throw new RepriseError('scan-language-not-offered', { code, offered: Object.keys(offered).join(', ') });
  const bytes = await fetchAtMost(app, download.url, download.bytes, signal);
  if (sha256Of(bytes) !== download.sha256)
    throw new RepriseError('scan-language-altered', { url: download.url });
  return addScanLanguage(app, { name: `${code}.traineddata`, bytes });
}
