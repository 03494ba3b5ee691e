// Faults and findings say in which step they lie. The editor needs the path to the very field.
import { fieldOfFinding, type Finding } from '../../messages/findings/index.ts';
import { objectOrEmpty } from '../care.ts';
import type { Fault } from '../faults.ts';
import { isJsonObject, own, type Json, type JsonObject } from '../json.ts';
import { chainsInside } from '../nesting.ts';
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

export function locateFault(document: JsonObject, { site: way, key }: Fault): Path {
  const site = way.reduce<Path>((path, descent) => {
    if ('step' in descent) return stepPath(document, path, descent.step);
    if ('agent' in descent) return [...path, 'agents', descent.agent];
    return [...path, ...dottedPath(valueAt(document, path), descent.key)];
  }, []);
  const holder = valueAt(document, site);
  const spelled =
    way.length > 0 && isJsonObject(holder) ? key.replace(/^[^.]+/, (first) => keyIn(holder, first)) : key;
  return [...site, ...dottedPath(holder, spelled)];
}

/** `3 › legal › 2` is step 2 of step 3's agent `legal`, and `3 › 2` is step 2 of its nested chain. */
function holderOf(document: JsonObject, { step, path: way }: Finding): Path {
  if (step === undefined) return [];
  const below = way?.split(separator).slice(1) ?? [];
  return below.reduce<Path>(
    (path, part) => {
      const holder = valueAt(document, path);
      if (valueAt(holder, ['steps'])) return stepPath(document, path, Number(part));
      const inner = chainsInside(objectOrEmpty(holder)).find(({ name = part }) => name === part);
      if (!inner) return path;
      const chain = [...path, ...inner.path];
      return inner.name === undefined ? stepPath(document, chain, Number(part)) : chain;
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

function fieldOf(step: JsonObject, { code, params }: Finding): Path {
  const configKey = keyIn(step, 'step_config');
  const config = step[configKey];
  const byCode = fieldOfFinding(code);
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
  const site = holderOf(document, finding);
  const holder = valueAt(document, site);
  return site.at(-2) === 'steps' && isJsonObject(holder) ? [...site, ...fieldOf(holder, finding)] : site;
}
