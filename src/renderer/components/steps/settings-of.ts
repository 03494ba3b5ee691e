import { defaultStepType } from '../../../main/chain/chain.ts';
import type { WrittenStep } from '../../../main/chain/editing/steps.ts';
import { isJsonObject, own, without, type Json, type JsonObject } from '../../../main/chain/json.ts';
import { nestingKeys } from '../../../main/chain/nesting.ts';
import { otherSpellings } from '../../../main/chain/spellings.ts';

export const mask = '••••••••';

/** By name, because a secret must stay hidden in a key or a type that no schema knows. */
const secretHolders = new Set(['headers', 'env']);
const shownElsewhere = [...Object.entries(otherSpellings).flat(2), ...nestingKeys];

/** What CARL writes into every step, whether or not the author chose it. */
const boilerplate: JsonObject = { checkpoint: false, frozen: false };

export function withSecretsMasked(value: Json): Json {
  if (Array.isArray(value)) return value.map(withSecretsMasked);
  if (!isJsonObject(value)) return value;
  const masked = (secrets: Json): Json =>
    isJsonObject(secrets)
      ? Object.fromEntries(Object.keys(secrets).map((name) => [name, mask]))
      : secrets && mask;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      secretHolders.has(key) ? masked(item) : withSecretsMasked(item),
    ]),
  );
}

function withoutBlanks(object: JsonObject): JsonObject {
  const isBlank = (value: Json): boolean =>
    value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
  return Object.fromEntries(
    Object.entries(object)
      .map(([key, value]): [string, Json] => [
        key,
        isJsonObject(value) && !key.endsWith('schema') ? withoutBlanks(value) : value,
      ])
      .filter(([key, value]) => !isBlank(value) && own(boilerplate, key) !== value),
  );
}

/** The settings of a step that are worth reading: the `leading` keys and its type's own first, with blanks dropped and secrets masked. */
export function settingsOf(
  { json, type, loop_back_to: head }: WrittenStep,
  leading: readonly string[] = [],
): JsonObject {
  const config = type !== defaultStepType && isJsonObject(json.step_config) ? json.step_config : {};
  const common = withoutBlanks(
    without(json, head === null ? [...shownElsewhere, 'loop_config'] : shownElsewhere),
  );
  const first = Object.fromEntries(leading.map((key) => [key, common[key] ?? null]));
  const settings = withSecretsMasked(
    withoutBlanks({ ...first, ...config, ...without(common, Object.keys(withoutBlanks(config))) }),
  );
  return isJsonObject(settings) ? settings : {};
}
