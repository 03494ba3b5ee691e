// Which addresses OPENAI_API_KEY may go to. A rerun takes its address from a record, which may come from anyone.
import { z } from 'zod';
import { sha256Of } from '../../library/blobs.ts';
import { defineSetting, readSetting, updateSetting } from '../../library/settings.ts';
import { writeAside } from '../../library/write-lock.ts';
import type { App } from '../app.ts';
import { openAiBaseUrl } from './presets.ts';

const pairingsKept = 50;

/** Short digests of an address and the key that was given with it: enough to recognise the pair, and no more. */
const pairings = defineSetting('models.key-pairings', z.array(z.string()), []);

function pairingOf({ env }: App, baseUrl: string): string {
  return sha256Of(Buffer.from(`${baseUrl} ${env.OPENAI_API_KEY?.trim()}`)).slice(0, 8);
}

function isPaired(app: App, baseUrl: string): boolean {
  return readSetting(app.library, pairings).includes(pairingOf(app, baseUrl));
}

export function takesEnvironmentKey(app: App, baseUrl: string, { isFlag }: { isFlag: boolean }): boolean {
  const { OPENAI_API_KEY: key, OPENAI_BASE_URL: given } = app.env;
  if (!key?.trim()) return false;
  if (given?.trim()) return URL.parse(given.trim())?.origin === new URL(baseUrl).origin;
  return isFlag || baseUrl === openAiBaseUrl || isPaired(app, baseUrl);
}

/** Lets a later rerun or resume send the same key to the same address without the address being given again. */
export function rememberPairing(app: App, baseUrl: string): void {
  if (isPaired(app, baseUrl)) return;
  writeAside(app.library, () =>
    updateSetting(app.library, pairings, (all) => [...all, pairingOf(app, baseUrl)].slice(-pairingsKept)),
  );
}
