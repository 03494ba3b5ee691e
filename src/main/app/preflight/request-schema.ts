// A request as the window sends it.
import { z } from 'zod';
import { languages } from '../../messages/wording.ts';
import { pickedFile } from '../files/picked-file.ts';
import type { RunRequest } from './request.ts';

export const resumeOptions = z
  .object({
    budget: z.object({ maxTokens: z.int().positive().optional(), maxCost: z.number().positive().optional() }),
    endpoint: z.string(),
    model: z.string(),
    force: z.boolean(),
  })
  .partial();

export const runOptions = z
  .object({
    input: z.string(),
    files: z.array(pickedFile),
    savedFiles: z.boolean(),
    storedFiles: z.union([z.boolean(), z.array(z.string())]),
    language: z.enum(languages),
    systemPrompt: z.string(),
    temperature: z.number().min(0).max(2),
    maxTokens: z.int().positive(),
    events: z.record(z.string().min(1), z.json()),
    failFast: z.boolean(),
    eager: z.boolean(),
    historyLimits: z
      .object({ maxEntries: z.int().min(0), strategy: z.enum(['oldest', 'compress']) })
      .partial(),
  })
  .partial()
  .extend(resumeOptions.shape);

const draft = z.string().optional();

export const runRequest = z.union([
  runOptions.extend({ chain: z.string(), version: z.int().optional(), draft }),
  runOptions.extend({
    rerun: z.string(),
    latest: z.boolean().optional(),
    fromStep: z.int().optional(),
    only: z.boolean().optional(),
    draft,
  }),
  resumeOptions.extend({ resume: z.string() }),
]) satisfies z.ZodType<RunRequest>;
