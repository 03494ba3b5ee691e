// What can be asked of a run. The types, the window's validation and the command's flags all follow these schemas.
import { z } from 'zod';
import type { Json } from '../../chain/json.ts';
import { givenOf, runSettings } from '../../engine/run-settings.ts';
import type { MemoryJson } from '../../log/memory.ts';
import { languages } from '../../messages/wording.ts';
import { pickedFile } from '../files/picked-file.ts';

/** What may change when a run is resumed. */
export const resumeChoices = z
  .object({
    budget: z.object({ maxTokens: z.int().positive(), maxCost: z.number().positive() }).partial(),
    /** The name of a saved endpoint. */
    endpoint: z.string(),
    baseUrl: z.string(),
    model: z.string(),
    toolFiles: z.array(z.string()),
    /** For `human_input` steps, in order. */
    answers: z.array(z.string()),
    /** Emitted before the run starts, or goes on. */
    events: z.record(z.string().min(1), z.json() as z.ZodType<Json, Json>),
    trust: z.boolean(),
    force: z.boolean(),
  })
  .partial();

/** Whatever is left out comes from the earlier run, if there is one, else from the chain and the settings. */
const runChoices = z
  .object({
    ...resumeChoices.shape,
    ...runSettings.shape,
    input: z.string(),
    /** Each replaces a saved file of the same name. */
    files: z.array(pickedFile),
    /** False leaves the chain's own files out. */
    savedFiles: z.boolean(),
    storedFiles: z.union([z.boolean(), z.array(z.string()).readonly()]),
    language: z.enum(languages),
    systemPrompt: z.string(),
    temperature: z.number().min(0).max(2),
    maxTokens: z.int().positive(),
    historyLimits: z
      .object({ maxEntries: z.int().min(0), strategy: z.enum(['oldest', 'compress']) })
      .partial(),
  })
  .partial();

export type ResumeChoices = z.output<typeof resumeChoices>;
export type RunChoices = z.output<typeof runChoices> & {
  /** Laid over the files. Only a program gives it. */
  memory?: MemoryJson;
};

export const givenRunChoices = (values: RunChoices): RunChoices => givenOf(runChoices, values);

/** The text of an unsaved edit, to use in place of the saved document. */
const draft = z.string().optional();

const newRun = z.object({
  /** An id, a unique name or the path of a chain file. */
  chain: z.string(),
  /** The number of a saved version. By default the newest. */
  version: z.int().optional(),
  draft,
});

const rerun = z.object({
  rerun: z.string(),
  /** Today's chain and files, in place of the run's own. */
  latest: z.boolean().optional(),
  /** Reuse what came before this step. */
  fromStep: z.int().optional(),
  /** Stop after `fromStep`. */
  only: z.boolean().optional(),
  draft,
});

export type NewRunRequest = RunChoices & z.output<typeof newRun>;
export type RerunRequest = RunChoices & z.output<typeof rerun>;

/** `unsaved` is the text of a chain that is not in the library. Only `findSubject` tells the four kinds apart. */
export type RunRequest =
  NewRunRequest | RerunRequest | (RunChoices & { unsaved: string }) | (ResumeChoices & { resume: string });

/** The window has its settings and its approvals for these, so a page cannot give them. */
const notFromWindow = { baseUrl: true, toolFiles: true, answers: true, trust: true } as const;
export const windowResumeChoices = resumeChoices.omit(notFromWindow);
export const windowRunChoices = runChoices.omit(notFromWindow);

export const windowRunRequest = z.union([
  windowRunChoices.extend(newRun.shape),
  windowRunChoices.extend(rerun.shape),
  windowResumeChoices.extend({ resume: z.string() }),
]);
