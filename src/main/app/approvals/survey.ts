// All that a chain names outside itself, at any depth, gathered without touching any of it.
import { withScheme } from '../../adapters/tools/built-in/http.ts';
import type { Chain, Step } from '../../chain/chain.ts';
import type { Json } from '../../chain/json.ts';
import { parseReference } from '../../chain/reference.ts';
import { callsTool, needsOf } from '../../engine/registry.ts';
import type { Needs } from '../../engine/step-type.ts';
import type { Finding } from '../../messages/findings/index.ts';

export type StepPlace = Pick<Finding, 'path'> & { step: number };

/** A step that names a tool, a server, a skill, a module or a program, or that runs code. */
export interface OutsideStep {
  place: StepPlace;
  needs: Needs;
  formatVersion: number;
}

function* outsideStepsOf(step: Step, chain: Chain, way: (string | number)[]): Generator<OutsideStep> {
  const needs = needsOf(step, chain);
  const named = [
    needs.tools,
    needs.servers,
    needs.decisions,
    needs.skills,
    needs.modules,
    needs.programs,
    needs.commands,
  ];
  if (needs.codeProfile || named.some((list) => list?.length)) {
    const place = { step: Number(way[0]), ...(way.length > 1 && { path: way.join(' › ') }) };
    yield { place, needs, formatVersion: chain.format_version };
  }
  for (const { name, chain } of step.nested) yield* walk(chain, name === undefined ? way : [...way, name]);
}

function* walk(chain: Chain, way: (string | number)[]): Generator<OutsideStep> {
  for (const step of chain.steps) yield* outsideStepsOf(step, chain, [...way, step.number]);
  for (const { name, chain: inner } of chain.tools) {
    // Even one that no step calls can be reached, as a metric or a checker.
    const caller = chain.steps.find((step) => callsTool(step, chain, name)) ?? chain.steps[0];
    if (caller) yield* walk(inner, [...way, caller.number, name]);
  }
}

export const surveyChain = (chain: Chain): OutsideStep[] => [...walk(chain, [])];

/** The sources that are known before the run: quoted text and bare words. */
export function literalsOf({ needs, formatVersion }: OutsideStep): { key: string; text: string }[] {
  return (needs.references ?? []).flatMap(({ key, source }) => {
    const reference = parseReference(source, formatVersion);
    if (reference.kind === 'literal') return [{ key, text: reference.text }];
    return reference.kind === 'word' && !source.startsWith('$') ? [{ key, text: source }] : [];
  });
}

function* textsOf(value: Json): Generator<string> {
  if (typeof value === 'string') yield value;
  else if (typeof value === 'object' && value !== null)
    for (const item of Object.values(value)) yield* textsOf(item);
}

export const hostOf = (address: string): string | undefined =>
  URL.parse(withScheme(address.trim()))?.hostname;

export const literalHosts = (step: OutsideStep): string[] =>
  literalsOf(step).flatMap(({ key, text }) => (key.endsWith('.url') ? (hostOf(text) ?? []) : []));

const addressInText =
  /https?:\/\/(?:[^\s/@"']{1,200}@)?(?:\[[\da-f:.]+\]|[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*)|(?<![\w.-])(?:localhost|\d{1,3}(?:\.\d{1,3}){3})(?![\w-]|\.\w)/giu;

/** The hosts that are written in the chain: in an address anywhere, or as a tool's `url`. */
export function writtenHosts(chain: Chain, steps: readonly OutsideStep[]): string[] {
  const inTexts = textsOf(chain.document).flatMap((text) => text.match(addressInText) ?? []);
  const hosts = [
    ...inTexts.flatMap((address) => [hostOf(address) ?? []].flat()),
    ...steps.flatMap(literalHosts),
  ];
  return [...new Set(hosts)].sort();
}
