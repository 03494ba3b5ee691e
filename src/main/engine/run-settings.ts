import { z } from 'zod';
import type { Json } from '../chain/json.ts';
import { reasoningEfforts } from '../chain/model-settings.ts';
import { readingWays } from '../log/events.ts';

/**
 * The options that a run keeps just as they were given. One line here carries an option from the command and the
 * window to the run's inputs, its record, its reruns and its batch.
 */
export const runSettings = z
  .object({
    /** Left out, each chain decides for itself. */
    failFast: z.boolean(),
    eager: z.boolean(),
    reasoningEffort: z.enum(reasoningEfforts),
    /** What a step does whose prompt would not fit with the files whole. */
    reading: z.enum(readingWays),
    passageTokens: z.int().positive(),
    /** By a file's name, a list such as `1-20,45`. */
    pages: z.record(z.string(), z.string()),
    /** The named inputs. Preflight gives a text the type that the chain's schema asks for. */
    runtimeInput: z.record(z.string(), z.json() as z.ZodType<Json, Json>),
  })
  .partial();

export type RunSettings = z.output<typeof runSettings>;

/** Those of the values that the schema names and that are given, unchecked. */
export function givenOf<Schema extends z.ZodObject>(
  schema: Schema,
  values: z.output<Schema> | undefined,
): z.output<Schema> {
  const given = Object.entries(values ?? {}).filter(
    ([name, value]) => name in schema.shape && value !== undefined,
  );
  return Object.fromEntries(given) as z.output<Schema>;
}
