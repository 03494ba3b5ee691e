// What a chain is given, with what it should answer. Libraries and bundles store this shape, so it may gain optional keys
// and nothing else.
import { z } from 'zod';
import { matchWays } from '../../chain/match-ways.ts';
import { runSettings } from '../../engine/run-settings.ts';

export const exampleContent = z.object({
  input: z.string(),
  files: z.array(
    z.object({
      name: z.string(),
      sha256: z.string().regex(/^[\da-f]{64}$/),
      standsFor: z.string().optional(),
      encoding: z.string().optional(),
    }),
  ),
  options: runSettings
    .pick({ runtimeInput: true, reading: true, passageTokens: true, pages: true })
    .extend({ savedFiles: z.literal(false).optional() }),
  expected: z.string(),
  match: z.enum(matchWays),
});

export type ExampleContent = z.output<typeof exampleContent>;

export const storedExample = exampleContent.extend({ id: z.string(), position: z.int() });
export type Example = z.output<typeof storedExample>;
