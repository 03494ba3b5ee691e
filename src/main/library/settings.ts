// Each part of the app declares its own settings. A stored value that no longer fits its schema reads as the default.
import { and, eq, type SQL } from 'drizzle-orm';
import type { z } from 'zod';
import { parseStoredJson, stringifyJson } from '../chain/json-text.ts';
import type { Library } from './library.ts';
import { chainSettings, settings } from './schema.ts';

export interface Setting<Value> {
  key: string;
  schema: z.ZodType<Value>;
  fallback: Value;
}

export function defineSetting<Value>(
  key: string,
  schema: z.ZodType<Value>,
  fallback: NoInfer<Value>,
): Setting<Value> {
  return { key, schema, fallback };
}

const ofChain = (chainId: string, key: string): SQL | undefined =>
  and(eq(chainSettings.chainId, chainId), eq(chainSettings.key, key));

/** The library's value or, given a chain, that chain's own. The two are independent. */
export function readSetting<Value>({ db }: Library, setting: Setting<Value>, chainId?: string): Value {
  const row =
    chainId === undefined
      ? db.select().from(settings).where(eq(settings.key, setting.key)).get()
      : db.select().from(chainSettings).where(ofChain(chainId, setting.key)).get();
  const parsed = row && setting.schema.safeParse(parseStoredJson(row.value));
  return parsed?.success ? parsed.data : structuredClone(setting.fallback);
}

function clearSetting(library: Library, { key }: { key: string }, chainId?: string): void {
  library.write(() =>
    chainId === undefined
      ? library.db.delete(settings).where(eq(settings.key, key)).run()
      : library.db.delete(chainSettings).where(ofChain(chainId, key)).run(),
  );
}

export function writeSetting<Value>(
  library: Library,
  { key, schema }: Setting<Value>,
  given: NoInfer<Value>,
  chainId?: string,
): void {
  const value = stringifyJson(schema.parse(given));
  library.write(() => {
    clearSetting(library, { key }, chainId);
    if (chainId === undefined) library.db.insert(settings).values({ key, value }).run();
    else library.db.insert(chainSettings).values({ chainId, key, value }).run();
  });
}

/** Reads and writes under one lock, so that no other process's change is lost. */
export function updateSetting<Value>(
  library: Library,
  setting: Setting<Value>,
  change: (current: Value) => NoInfer<Value>,
  chainId?: string,
): Value {
  return library.write(() => {
    const value = change(readSetting(library, setting, chainId));
    writeSetting(library, setting, value, chainId);
    return value;
  });
}
