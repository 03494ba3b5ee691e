// The user's own commands, among which a `command_plan` step lets a model choose. No import touches their file.
import { readFileSync, existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import {
  listFaults,
  parseOrReport,
  placedFault,
  refusedAs,
  topSite,
  type Fault,
} from '../../chain/faults.ts';
import { anyObject, dottedId, fields } from '../../chain/fields.ts';
import { parseJson } from '../../chain/json-text.ts';
import { isJsonObject, type Json, type JsonObject } from '../../chain/json.ts';
import { readSchema } from '../../engine/json-schema/index.ts';
import type { OwnCommand } from '../../engine/ports/programs.ts';
import { word } from '../../engine/programs/fields.ts';
import { compactJson } from '../../engine/python/text.ts';
import { sha256Of } from '../../library/blobs.ts';
import { causeOf, RepriseError } from '../../messages/errors/index.ts';
import type { App } from '../app.ts';

const entrySchema = fields({
  id: dottedId,
  description: z.string(),
  command: z.array(word).refine(([program]) => Boolean(program?.trim()), refusedAs('fault-empty')),
  parameters: anyObject.refine(
    ({ type = 'object' }) => type === 'object',
    refusedAs('fault-schema-not-object'),
  ),
  revision: z.string().default('1'),
});

const fileOf = ({ home }: App): string => join(home, 'commands.json');

function readEntries(app: App): JsonObject[] {
  const file = fileOf(app);
  if (!existsSync(file)) return [];
  let entries: Json;
  try {
    entries = parseJson(readFileSync(file, 'utf8'));
  } catch (error) {
    throw new RepriseError('own-commands-unreadable', { file, ...causeOf(error) });
  }
  if (Array.isArray(entries) && entries.every(isJsonObject)) return entries;
  throw new RepriseError('own-commands-not-a-list', { file });
}

function commandsIn(entries: JsonObject[]): OwnCommand[] {
  const commands = entries.map((entry, index): OwnCommand => {
    const faults: Fault[] = [];
    const command = parseOrReport(entrySchema, entry, topSite, faults);
    if (command) return { ...command, fingerprint: sha256Of(compactJson(entry)) };
    const id = typeof entry.id === 'string' ? entry.id : `#${index + 1}`;
    throw new RepriseError('own-command-invalid', { id, faults: listFaults(faults.map(placedFault)) });
  });
  const twin = commands.find(({ id }, index) => commands.findIndex((other) => other.id === id) < index);
  if (twin) throw new RepriseError('own-command-id-taken', { id: twin.id });
  return commands;
}

export const readOwnCommands = (app: App): OwnCommand[] => commandsIn(readEntries(app));

/** The other entries stay as they were written, so that their fingerprints hold. */
function writeEntries(app: App, entries: JsonObject[]): void {
  commandsIn(entries);
  const file = fileOf(app);
  writeFileSync(`${file}.partial`, `${JSON.stringify(entries, null, 2)}\n`);
  renameSync(`${file}.partial`, file);
  app.changes.publish('settings');
}

/** Adds the command, or puts it in the place of the one with the id `replaces`. */
export async function saveOwnCommand(
  app: App,
  command: Omit<OwnCommand, 'fingerprint' | 'revision'>,
  replaces?: string,
): Promise<void> {
  const { fault } = await readSchema(command.parameters);
  if (fault !== undefined) throw new RepriseError('own-command-schema-invalid', { id: command.id, fault });
  const entries = readEntries(app);
  const index = entries.findIndex(({ id }) => id === replaces);
  writeEntries(
    app,
    index < 0 ? [...entries, command] : entries.with(index, { ...entries[index], ...command }),
  );
}

export function removeOwnCommand(app: App, id: string): void {
  writeEntries(
    app,
    readEntries(app).filter((entry) => entry.id !== id),
  );
}
