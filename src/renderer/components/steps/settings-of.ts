import { isJsonObject, own, without, type Json, type JsonObject } from '../../../main/chain/json.ts';
import { otherSpellings } from '../../../main/chain/spellings.ts';
import type { StepOutline } from './outline.ts';

export const mask = '••••••••';

const secretHolders = new Set(['headers', 'env']);
const shownElsewhere = [...Object.entries(otherSpellings).flat(2), 'sub_chain', 'agents', 'base_step'];
const leading = ['aim', 'stage_action', 'reasoning_questions', 'example_reasoning'];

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

/** The settings of a step that are worth reading: its type's own first, with blanks dropped and secrets masked. */
export function settingsOf({ json, type, loopsTo }: StepOutline): JsonObject {
  const config = type !== 'llm' && isJsonObject(json.step_config) ? json.step_config : {};
  const common = withoutBlanks(
    without(json, loopsTo === undefined ? [...shownElsewhere, 'loop_config'] : shownElsewhere),
  );
  const first = Object.fromEntries(leading.map((key) => [key, common[key] ?? null]));
  const settings = withSecretsMasked(
    withoutBlanks({ ...first, ...config, ...without(common, Object.keys(withoutBlanks(config))) }),
  );
  return isJsonObject(settings) ? settings : {};
}
