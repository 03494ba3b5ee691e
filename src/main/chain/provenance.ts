// What the library shows of a chain. Files in circulation spread the care fields over several places.
import {
  CARE_METADATA_NAMESPACE,
  careSchema,
  careShape,
  objectOrEmpty,
  withoutUnset,
  type CareMetadata,
} from './care.ts';
import { own, without, type Json, type JsonObject } from './json.ts';

type Field = keyof CareMetadata;

const careFields = Object.keys(careShape) as Field[];
const keysOf = (field: Field): string[] => (field === 'display_name' ? [field, 'name'] : [field]);

function isEmpty(value: Json | undefined): boolean {
  if (typeof value === 'string') return !value.trim();
  return (
    value === undefined || value === null || (typeof value === 'object' && Object.keys(value).length === 0)
  );
}

/** Each field, as written, from the first place where it is well-typed and not empty. */
function writtenFields(document: JsonObject, envelope: JsonObject): JsonObject {
  const metadata = objectOrEmpty(document.metadata);
  const places = [envelope, objectOrEmpty(metadata[CARE_METADATA_NAMESPACE]), metadata, document];
  const firstWritten = (field: Field): Json =>
    places
      .flatMap((place) => keysOf(field).map((key) => own(place, key)))
      .find((value) => !isEmpty(value) && careShape[field].safeParse(value).success) ?? null;
  return withoutUnset(Object.fromEntries(careFields.map((field) => [field, firstWritten(field)])));
}

/** The care fields of a chain. `envelope` holds those that came beside it in an import, under the same names. */
export function readProvenance(document: JsonObject, envelope: JsonObject = {}): CareMetadata {
  const care = careSchema.parse(writtenFields(document, envelope));
  const traceName =
    typeof document.trace_name === 'string' && document.trace_name.trim() ? document.trace_name : null;
  return {
    ...care,
    display_name: care.display_name ?? traceName,
    tags: [...new Set(care.tags.map((tag) => tag.trim()).filter(Boolean))],
  };
}

/**
 * A copy of the chain with all its fields in `metadata.care`. An edited field is removed from the places below
 * the block, or an emptied one would show its old value again.
 */
export function editProvenance(
  document: JsonObject,
  edits: Partial<CareMetadata>,
  envelope: JsonObject = {},
): JsonObject {
  const edited = careFields.filter((field) => edits[field] !== undefined);
  const staleKeys = edited.flatMap(keysOf);
  const metadata = objectOrEmpty(document.metadata);
  const kept = { ...objectOrEmpty(metadata[CARE_METADATA_NAMESPACE]), ...writtenFields(document, envelope) };
  const block = {
    ...without(kept, staleKeys),
    ...withoutUnset(Object.fromEntries(edited.map((field) => [field, edits[field] ?? null]))),
  };
  return {
    ...without(document, staleKeys),
    metadata: { ...without(metadata, staleKeys), [CARE_METADATA_NAMESPACE]: block },
  };
}

/** What follows the last slash of either kind: a chain may have been saved on another system. */
export function fileName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}
