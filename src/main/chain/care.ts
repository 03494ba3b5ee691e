// The `metadata.care` block: what a chain was made for.
import { z } from 'zod';
import { RepriseError } from '../messages/errors/index.ts';
import { listFaults, parseOrReport, placedFault, topSite, type Fault } from './faults.ts';
import { anyObject, fields, integer, optional } from './fields.ts';
import { isJsonObject, type Json, type JsonObject } from './json.ts';

export const CARE_METADATA_NAMESPACE = 'care';

export type ContextFile = { path: string; sha256: string | null; size_bytes: number | null };

export type CareMetadata = {
  task_description: string | null;
  context_files: ContextFile[];
  generated_by: string | null;
  mage_metadata: JsonObject;
  display_name: string | null;
  description: string | null;
  tags: string[];
};

/** Any of the seven fields. A file may be given by its path alone. */
export type CareFields = {
  [Key in Exclude<keyof CareMetadata, 'context_files'>]?: CareMetadata[Key] | null;
} & { context_files?: (string | (Partial<ContextFile> & { path: string }))[] | null };

const contextFile = z.preprocess(
  (entry) => (typeof entry === 'string' ? { path: entry } : entry),
  fields({ path: z.string(), sha256: optional(z.string()), size_bytes: optional(integer(0)) }),
);

export const careShape = {
  task_description: optional(z.string()),
  context_files: z.array(contextFile).default([]),
  generated_by: optional(z.string()),
  mage_metadata: anyObject.default({}),
  display_name: optional(z.string()),
  description: optional(z.string()),
  tags: z.array(z.string()).default([]),
};

export const careSchema: z.ZodType<CareMetadata> = fields(careShape);

function parseCare(block: unknown): CareMetadata {
  const faults: Fault[] = [];
  const care = parseOrReport(careSchema, block, topSite, faults);
  if (!care) throw new RepriseError('care-invalid', { faults: listFaults(faults.map(placedFault)) });
  return care;
}

export const objectOrEmpty = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});

/** Null, `[]` and `{}` are not written. */
export function withoutUnset(block: JsonObject): JsonObject {
  const isSet = (value: Json): boolean =>
    value !== null && (typeof value !== 'object' || Object.keys(value).length > 0);
  return Object.fromEntries(Object.entries(block).filter(([, value]) => isSet(value)));
}

/** All seven fields of the block, or null if the chain has none. Throws if a field is ill-typed. */
export function getCareMetadata(chain: JsonObject): CareMetadata | null {
  const block = objectOrEmpty(objectOrEmpty(chain.metadata)[CARE_METADATA_NAMESPACE]);
  return Object.keys(block).length === 0 ? null : parseCare(block);
}

/** A copy of the chain whose block is replaced, either by `meta` or by the single fields. Giving both is an error. */
export function setCareMetadata(
  chain: JsonObject,
  { meta, ...single }: CareFields & { meta?: CareFields | null } = {},
): JsonObject {
  const isGiven = (value: unknown): boolean => value !== null && value !== undefined;
  if (isGiven(meta) && Object.values(single).some(isGiven)) throw new RepriseError('care-given-twice');
  const block = withoutUnset(parseCare(meta ?? single));
  return { ...chain, metadata: { ...objectOrEmpty(chain.metadata), [CARE_METADATA_NAMESPACE]: block } };
}
