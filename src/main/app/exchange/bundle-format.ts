// A bundle of Reprise is one of CARE with more in it, so that either program can read the chains of the other.
import { z } from 'zod';

import { anyObject } from '../../chain/fields.ts';
import type { ModelSettings } from '../../chain/model-settings.ts';
import { runSettings } from '../../engine/run-settings.ts';
import type { RunEvent } from '../../log/events.ts';
import { runStatuses } from '../../log/run-status.ts';
import { languages } from '../../messages/wording.ts';

export const manifestPath = 'manifest.json';
export const schemaVersion = 1;

export const contentPath = (sha256: string): string => `files/${sha256}`;

const sha256 = z.string().regex(/^[\da-f]{64}$/);

/** An id becomes the name of a folder, so one from outside must be plain. */
export const plainId = z.string().regex(/^\w[\w-]{0,99}$/);

/** Milliseconds since 1970, up to the year 9999. */
export const time = z.number().min(0).max(253_402_300_799_000);

export const chainEntrySchema = z.object({
  file: z.string(),
  entity_id: z.string().catch(''),
  display_name: z.string().catch(''),
  reprise: z
    .object({
      envelope: anyObject,
      files: z.array(z.object({ name: z.string(), sha256, encoding: z.string().optional() })),
      /** `contents` holds the hashes of its files and outputs. */
      runs: z.array(z.object({ file: z.string(), contents: z.array(sha256) })),
      examples: z.object({ file: z.string(), contents: z.array(sha256) }).optional(),
    })
    .optional(),
});

export type ChainEntry = z.output<typeof chainEntrySchema>;

export const manifestSchema = z.object({
  schema_version: z.coerce.number().catch(schemaVersion),
  chains: z.array(z.unknown()),
  agent_skills: z.array(z.unknown()).catch([]),
});

const textRange = z.object({ start: z.int().min(0), end: z.int().min(0) });
const place = textRange.extend({
  kind: z.enum(['page', 'slide', 'sheet', 'section']),
  page: z.int().optional(),
  label: z.string().optional(),
  rows: z.array(z.int()).optional(),
  recognised: z.literal(true).optional(),
  attachment: z.string().optional(),
});

const amount = z.number().min(0).nullable();
const eventSchema = z.looseObject({ type: z.string(), at: time });

export const followUpSchema = z.object({
  question: z.string(),
  answer: z.string(),
  askedAt: time,
  model: z.string(),
  tokens: amount,
  cost: amount,
  passages: z.array(z.object({ name: z.string(), pages: z.array(z.int()) })).nullable(),
});

/** A run with its whole log. What holds only on one machine, such as the endpoint and trust, is not among the keys. */
export const packedRunSchema = z.object({
  row: z.object({
    id: plainId,
    importKey: z.string().nullable(),
    chainName: z.string(),
    status: z.enum(runStatuses),
    startedAt: time,
    updatedAt: time,
    duration: amount,
    tokens: amount,
    cost: amount,
    pinned: z.boolean(),
    note: z.string(),
  }),
  setup: z.object({
    chainText: z.string().nullable(),
    inputs: z.object({
      input: z.string(),
      files: z.array(
        z.object({
          name: z.string(),
          standsFor: z.string().optional(),
          text: z.string(),
          places: z.array(place).optional(),
          tables: z.array(textRange).optional(),
          memoryText: z.string().optional(),
          imageUrl: z.string().startsWith('data:image/').optional(),
        }),
      ),
      language: z.enum(languages),
      systemPrompt: z.string(),
      model: z.custom<ModelSettings>((value) => z.object({ model: z.string() }).safeParse(value).success),
      memory: z.record(z.string(), anyObject).optional(),
      events: anyObject.optional(),
      ...runSettings.shape,
      measures: z
        .object({ windows: z.record(z.string(), z.number().positive()), tokenScale: z.number().positive() })
        .optional(),
      historyLimits: z
        .object({ maxEntries: z.int().min(0), strategy: z.enum(['oldest', 'compress']) })
        .optional(),
    }),
    files: z.array(
      z.object({
        name: z.string(),
        standsFor: z.string().optional(),
        sha256,
        sizeBytes: z.int(),
        kind: z.string(),
        encoding: z.string().optional(),
      }),
    ),
    budget: z.object({ maxTokens: z.number().optional(), maxCost: z.number().optional() }),
    rerun: z.object({ of: plainId, fromStep: z.int().optional(), only: z.boolean().optional() }).optional(),
    record: anyObject.optional(),
  }),
  events: z.array(z.custom<RunEvent>((value) => eventSchema.safeParse(value).success)),
  outputs: z.array(z.object({ name: z.string(), sha256 })),
  followUps: z.array(followUpSchema).optional(),
});
