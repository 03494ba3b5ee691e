// A chain can offer other chains to its steps as tools. Each is held whole, under `chain_tools`.
import { z } from 'zod';
import { refusedAs } from './faults.ts';
import {
  anyObject,
  distinct,
  fields,
  jsonSchema,
  notBlank,
  number,
  optional,
  runReference,
} from './fields.ts';

const bytes = number(z.int().min(1).max(16_000_000)).default(1_000_000);

/** A name alone is valid, so that a chain which only lists its tools can be kept. Calling such a tool is a blocker. */
const chainToolSchema = fields({
  name: z.string(),
  description: z.string().default(''),
  chain_snapshot: optional(anyObject),
  snapshot_sha256: z.string().default(''),
  input_schema: jsonSchema.default({ type: 'object' }),
  output_schema: jsonSchema.default({}),
  output_reference: runReference.default('$history[-1]'),
  allowed_tools: z.array(notBlank).default([]),
  tags: z.array(notBlank).default(['chain']),
  max_depth: number(z.int().min(1).max(32)).default(4),
  timeout_seconds: number(z.number().positive().max(86_400)).default(120),
  max_input_bytes: bytes,
  max_output_bytes: bytes,
  contract_version: number(z.int().min(1).max(1)).default(1),
});

export type ChainToolTerms = z.output<typeof chainToolSchema>;

export const chainToolsSchema = z
  .array(chainToolSchema)
  .check(distinct('name'))
  .superRefine((tools, context) => {
    for (const [index, { allowed_tools }] of tools.entries()) {
      const { name } = tools.find((tool) => allowed_tools.includes(tool.name)) ?? {};
      if (name === undefined) continue;
      context.addIssue({
        code: 'custom',
        path: [index, 'allowed_tools'],
        ...refusedAs('fault-reserved', { name }),
      });
    }
  })
  .default([]);
