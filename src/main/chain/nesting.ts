// The keys under which the format lets a step hold chains or a step. A type says which of them it uses.
import { isJsonObject, type Json, type JsonObject } from './json.ts';

export const nestingKinds = { sub_chain: 'chain', agents: 'named-chains', base_step: 'step' } as const;

export type NestingKey = keyof typeof nestingKinds;

export const nestingKeys = Object.keys(nestingKinds) as NestingKey[];

export const chainKeys = nestingKeys.filter((key) => nestingKinds[key] !== 'step');

/** A part as it is written, which may be wrongly. */
export interface WrittenPart {
  key: NestingKey;
  /** Of one among named chains. */
  name?: string;
  /** From the step that holds it. */
  path: string[];
  value: Json;
}

function partsOf(step: JsonObject, key: NestingKey): WrittenPart[] {
  const held = step[key] ?? null;
  if (nestingKinds[key] !== 'named-chains') return held === null ? [] : [{ key, path: [key], value: held }];
  return Object.entries(isJsonObject(held) ? held : {}).map(([name, value]) => ({
    key,
    name,
    path: [key, name],
    value,
  }));
}

export const nestedParts = (step: JsonObject): WrittenPart[] =>
  nestingKeys.flatMap((key) => partsOf(step, key));

export const chainsInside = (step: JsonObject, keys: readonly NestingKey[] = chainKeys): WrittenPart[] =>
  keys.filter((key) => chainKeys.includes(key)).flatMap((key) => partsOf(step, key));
