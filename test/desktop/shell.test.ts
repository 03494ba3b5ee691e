// The parts of the shell that can be judged without Electron.
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readWindowPlace, saveWindowPlace } from '../../src/main/app/settings/window-place.ts';
import { runDesktopWindow } from '../../src/main/cli/desktop-window.ts';
import { isOwnPage, isSafeLink } from '../../src/main/desktop/addresses.ts';
import { tempFolder, testApp } from '../support/app.ts';

test("only the app's own pages are trusted", () => {
  const addresses = [
    'app://reprise/#/runs',
    'app://other/',
    'other://reprise/',
    'https://reprise/',
    'nonsense',
    undefined,
  ];
  expect(addresses.filter(isOwnPage)).toEqual(['app://reprise/#/runs']);
});

test('only web and mail links are handed to the system', () => {
  const links = [
    'https://example.org',
    'mailto:a@example.org',
    'file:///bin/sh',
    'javascript:alert(1)',
    'smb://host/share',
  ];
  expect(links.filter(isSafeLink)).toEqual(links.slice(0, 2));
});

test('the window comes back where it was, unless that display is gone', () => {
  const app = testApp();
  const [left, right] = [0, 1920].map((x) => ({ x, y: 0, width: 1920, height: 1080 }));
  const place = { bounds: { x: 2000, y: 40, width: 1100, height: 700 }, maximized: true };
  saveWindowPlace(app, place);
  expect(readWindowPlace(app, [left!, right!])).toEqual(place);
  expect(readWindowPlace(app, [left!]).bounds.x).toBeUndefined();
});

test.skipIf(process.platform !== 'linux')(
  'the command learns why the window did not start, so that it can use the browser',
  async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const folder = tempFolder({ electron: '#!/bin/sh\nexit 7\n' });
    chmodSync(join(folder, 'electron'), 0o755);
    vi.stubEnv('WAYLAND_DISPLAY', '');
    vi.stubEnv('DISPLAY', '');
    expect(await runDesktopWindow(undefined)).toBe('there is no display');
    vi.stubEnv('DISPLAY', ':99');
    vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', tempFolder());
    expect(await runDesktopWindow(undefined)).toBe('Electron is not installed');
    vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', folder);
    expect(await runDesktopWindow(undefined)).toBe('Electron ended with 7');
    writeFileSync(
      join(folder, 'electron'),
      '#!/bin/sh\necho "FATAL: chrome-sandbox is not owned by root" >&2; exit 133',
    );
    expect(await runDesktopWindow(undefined)).toContain(`sudo chmod 4755 '${folder}/chrome-sandbox'`);
  },
);
