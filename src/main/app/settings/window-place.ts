import { z } from 'zod';
import { defineSetting, readSetting, writeSetting } from '../../library/settings.ts';
import { writeAside } from '../../library/write-lock.ts';
import type { App } from '../app.ts';

const areaSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const placeSchema = z.object({ bounds: areaSchema, maximized: z.boolean() });

type Area = z.output<typeof areaSchema>;

const lastPlace = defineSetting('window-place', placeSchema.nullable(), null);
const firstSize = { width: 1280, height: 820 };

/** Enough of the title bar to take hold of. */
const grip = 80;

function canBeReached(window: Area, display: Area): boolean {
  const across = Math.min(window.x + window.width, display.x + display.width) - Math.max(window.x, display.x);
  return across >= grip && window.y > display.y - grip / 4 && window.y <= display.y + display.height - grip;
}

/** Where the window was last, unless that display is gone. */
export function readWindowPlace(
  { library }: App,
  displays: readonly Area[],
): { bounds: Partial<Area>; maximized: boolean } {
  const place = readSetting(library, lastPlace);
  return place && displays.some((display) => canBeReached(place.bounds, display))
    ? place
    : { bounds: firstSize, maximized: false };
}

export function saveWindowPlace({ library }: App, place: z.output<typeof placeSchema>): void {
  writeAside(library, () => writeSetting(library, lastPlace, place));
}
