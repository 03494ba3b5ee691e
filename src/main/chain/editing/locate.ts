// Faults and findings say where they lie in words. The editor needs the path to the very field.
import type { Finding } from '../../messages/findings/index.ts';
import type { Fault } from '../faults.ts';
import { isJsonObject, own, type Json, type JsonObject } from '../json.ts';
import { valueAt, type Path } from './paths.ts';
import { findStep, keyIn } from './steps.ts';

const separator = ' › ';

/** A key of a dictionary may itself hold dots. */
function dottedPath(value: Json | undefined, dotted: string): Path {
  if (!dotted) return [];
  if (isJsonObject(value) && own(value, dotted) !== undefined) return [dotted];
  const [first = '', ...rest] = dotted.split('.');
  const part = Array.isArray(value) && /^\d+$/.test(first) ? Number(first) : first;
  return [part, ...dottedPath(valueAt(value, [part]), rest.join('.'))];
}

function stepPath(document: JsonObject, chainPath: Path, number: number): Path {
  const step = findStep(valueAt(document, chainPath), number);
  return step ? [...chainPath, 'steps', step.position] : chainPath;
}

export function locateFault(document: JsonObject, { place, key }: Fault): Path {
  const site = place.split(separator).reduce<Path>((path, part) => {
    if (part.startsWith('step ')) return stepPath(document, path, Number(part.slice('step '.length)));
    if (part.startsWith('agent ')) return [...path, 'agents', part.slice('agent '.length)];
    return [...path, ...dottedPath(valueAt(document, path), part)];
  }, []);
  const holder = valueAt(document, site);
  const spelled =
    place && isJsonObject(holder) ? key.replace(/^[^.]+/, (first) => keyIn(holder, first)) : key;
  return [...site, ...dottedPath(holder, spelled)];
}

/** `3 › legal › 2` is step 2 of step 3's agent `legal`, and `3 › 2` is step 2 of its nested chain. */
function siteOf(document: JsonObject, { step, path: way }: Finding): Path {
  if (step === undefined) return [];
  const below = way?.split(separator).slice(1) ?? [];
  return below.reduce<Path>(
    (path, part) => {
      const holder = valueAt(document, path);
      if (valueAt(holder, ['steps'])) return stepPath(document, path, Number(part));
      if (valueAt(holder, ['agents', part])) return [...path, 'agents', part];
      return valueAt(holder, ['sub_chain']) ? stepPath(document, [...path, 'sub_chain'], Number(part)) : path;
    },
    stepPath(document, [], step),
  );
}

function pathOfValue(value: Json | undefined, wanted: unknown): Path | undefined {
  if (value === wanted) return [];
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const rest = pathOfValue(item, wanted);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

/** Findings that name neither a key nor a value, by the start of their codes. */
const keysByCode = Object.entries({
  'branch-no-default': 'step_config.default_step',
  'branch-': 'step_config.branches',
  'tool-argument-': 'step_config.input_mapping',
  'output-schema-': 'step_config.output_schema',
  'skill-unusable': 'step_config.skill',
  'module-': 'step_config.source.module',
  'mcp-no-command': 'step_config.server.command',
  'mcp-no-url': 'step_config.server.url',
  'loop-condition-': 'loop_config.condition_key',
  'loop-': 'loop_back_to',
  'cache-': 'cache',
  'metric-': 'metrics',
  'event-not-given': 'triggered_by',
  'event-never-emitted': 'triggered_by',
});

function fieldOf(step: JsonObject, { code, params }: Finding): Path {
  const configKey = keyIn(step, 'step_config');
  const config = step[configKey];
  const byCode = keysByCode.find(([start]) => code.startsWith(start))?.[1];
  if (byCode) return dottedPath(step, byCode.replace('step_config', configKey));
  if (typeof params.key === 'string') {
    const candidates = [[configKey, ...dottedPath(config, params.key)], dottedPath(step, params.key)];
    const named = candidates.find((path) => valueAt(step, path) !== undefined);
    if (named) return named;
  }
  const quoted = [params.source, params.tool, params.name].find((value) => typeof value === 'string');
  const inConfig = quoted === undefined ? undefined : pathOfValue(config, quoted);
  return inConfig ? [configKey, ...inConfig] : [];
}

/** The field that a finding concerns, else its step, else its chain. */
export function locateFinding(document: JsonObject, finding: Finding): Path {
  const site = siteOf(document, finding);
  const holder = valueAt(document, site);
  return site.at(-2) === 'steps' && isJsonObject(holder) ? [...site, ...fieldOf(holder, finding)] : site;
}
