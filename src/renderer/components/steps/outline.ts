import { listOrEmpty, isJsonObject, type Json, type JsonObject } from '../../../main/chain/json.ts';
import { withProperSpellings } from '../../../main/chain/spellings.ts';

/** What it takes to list or draw a step. */
export interface StepOutline {
  number: number;
  title: string;
  type: string;
  dependencies: number[];
  /** The steps that a conditional may choose. The default one has no condition. */
  branches: { condition: string | null; to: number }[];
  loopsTo: number | undefined;
  /** The whole step, under the proper spellings. */
  json: JsonObject;
}

function asNumber(value: Json | undefined): number | undefined {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  return typeof number === 'number' && Number.isInteger(number) ? number : undefined;
}

const asText = (value: Json | undefined): string => (typeof value === 'string' ? value : '');

function branchesOf(config: Json | undefined): StepOutline['branches'] {
  if (!isJsonObject(config)) return [];
  const written = listOrEmpty(config.branches).filter(isJsonObject);
  return [
    ...written.map((branch) => ({ condition: asText(branch.condition), to: asNumber(branch.next_step) })),
    { condition: null, to: asNumber(config.default_step) },
  ].flatMap(({ condition, to }) => (to === undefined ? [] : { condition, to }));
}

export function outlineStep(step: JsonObject, position: number): StepOutline {
  const { json } = withProperSpellings(step, position);
  const type = asText(json.step_type) || 'llm';
  return {
    number: asNumber(json.number) ?? position + 1,
    title: asText(json.title),
    type,
    dependencies: listOrEmpty(json.dependencies).flatMap((dependency) => asNumber(dependency) ?? []),
    branches: type === 'conditional' ? branchesOf(json.step_config) : [],
    loopsTo: asNumber(json.loop_back_to),
    json,
  };
}

/** Reads what it can and never fails, so that a chain can be drawn while it is half edited. */
export function outlineSteps(document: Json | undefined): StepOutline[] {
  const steps = isJsonObject(document) ? listOrEmpty(document.steps) : [];
  return steps.flatMap((step, position) => (isJsonObject(step) ? outlineStep(step, position) : []));
}
