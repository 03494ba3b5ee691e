// What a step type says of itself as plain data, so that the window can be sent it and can read a half-written step by it.
import { isJsonObject, own, type Json, type JsonObject } from './json.ts';
import type { NestingKey } from './nesting.ts';

/** The headings of "Add step", in their order. */
export const stepFamilies = ['model', 'flow', 'agents', 'outside'] as const;

/** How a step counts if it is the last: its `result` is the answer, or an earlier step's is. */
export type StepRole = 'delegation' | 'bookkeeping';

/** Holds if each of these settings has one of the listed values or, for `set`, any value. */
export type SettingsCondition<Key extends string = string> = Partial<Record<Key, readonly string[] | 'set'>>;

export const meets = (settings: JsonObject, condition: SettingsCondition = {}): boolean =>
  Object.entries(condition).every(([key, values]) =>
    values === 'set' ? Boolean(own(settings, key)) : values?.some((value) => value === own(settings, key)),
  );

/** Keys that are named here lie in the step's `step_config`. */
export interface StepTraits {
  family: (typeof stepFamilies)[number];
  /** The oldest `format_version` that has this type, if that is not the first. */
  format?: number;
  /** An empty chain offers it as a first step. */
  usual?: boolean;
  /** "Add step" shows it at once, as it does the usual ones. The others are a search or a click away. */
  everyday?: boolean;
  role?: { is: StepRole; when?: SettingsCondition };
  /** Where it holds chains or a step. */
  nests?: NestingKey;
  /** It picks which of its followers run. */
  chooses?: boolean;
  /** It ends its chain, after its wave. */
  ends?: boolean;
  /** It does no work while it runs, so it does not count against `max_workers`. */
  holdsNoWorker?: boolean;
  /** Its `result_data` is always null. */
  textOnly?: boolean;
  /** The key of the JSON Schema that its `result_data` fits. */
  dataSchemaIn?: string;
  /** Keys of its `result_data` that the editor offers to later steps. */
  dataKeys?: string[];
  /** CARL's report lists the tools that it calls, less fallbacks, as required. */
  requiresTools?: boolean;
  /** Where in memory it stores a value: the key that names the place, and a namespace or the key that names one. */
  stores?: { keyIn: string; when?: SettingsCondition } & ({ namespace: string } | { namespaceIn: string });
}

export function roleWith(traits: StepTraits | undefined, settings: Json | undefined): StepRole | undefined {
  return traits?.role && meets(isJsonObject(settings) ? settings : {}, traits.role.when)
    ? traits.role.is
    : undefined;
}

/** Stand in a blank for what the new step works on: a reference to it, one to its data, and the number of the step that gives it. */
export const blankSource = { reference: '<source>', data: '<source data>', step: '<source step>' };
