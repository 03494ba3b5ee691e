import { z } from 'zod';
import { defineSetting, readSetting, writeSetting } from '../../library/settings.ts';
import { writeAside } from '../../library/write-lock.ts';
import type { App } from '../app.ts';

/** Where the user last opened or saved a file. */
const lastFolder = defineSetting('last-folder', z.string().nullable(), null);

export function readLastFolder({ library }: App): string | undefined {
  return readSetting(library, lastFolder) ?? undefined;
}

export function saveLastFolder({ library }: App, folder: string): void {
  writeAside(library, () => writeSetting(library, lastFolder, folder));
}
