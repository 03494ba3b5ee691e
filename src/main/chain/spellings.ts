import { own, type JsonObject } from './json.ts';

/** Keys that CARE's viewers take in place of the proper one. */
export const otherSpellings = {
  step_type: ['type'],
  step_config: ['config'],
  dependencies: ['deps', 'depends_on'],
  title: ['name', 'step_name', 'label'],
  number: ['step_id'],
} as const;

const spellingEntries = Object.entries(otherSpellings);

/** The step under the proper keys, with a number and a title whether or not it had them. */
export function withProperSpellings(
  step: JsonObject,
  position: number,
): { json: JsonObject; looseSpellings: string[] } {
  const json = { ...step };
  const looseSpellings: string[] = [];
  const has = (key: string): boolean => (own(step, key) ?? null) !== null;

  for (const [proper, others] of spellingEntries) {
    const other = has(proper) ? undefined : others.find(has);
    if (!other) continue;
    json[proper] = step[other] ?? null;
    looseSpellings.push(other);
  }
  if (typeof json.step_type === 'string') {
    const written = json.step_type;
    if (written !== written.toLowerCase()) looseSpellings.push(written);
    json.step_type = written.toLowerCase() === 'bash' ? 'command' : written.toLowerCase();
  }
  json.number ??= position + 1;
  json.title ??= `Step ${typeof json.number === 'object' ? position + 1 : json.number}`;
  return { json, looseSpellings };
}
