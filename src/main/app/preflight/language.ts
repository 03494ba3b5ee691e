import { allSteps, type Chain } from '../../chain/chain.ts';
import { objectOrEmpty } from '../../chain/care.ts';
import type { Json } from '../../chain/json.ts';
import { stepKeysWithRole } from '../../engine/registry.ts';
import type { Language } from '../../messages/wording.ts';

/** The keys that hold what an author wrote for a reader, as opposed to names, references and code. */
const proseKeys = ['title', ...stepKeysWithRole('prose')];
const stepsRead = 200;

function proseOf(chain: Chain): Json[] {
  return allSteps(chain)
    .take(stepsRead)
    .flatMap(([{ json, inner }]) => [json, objectOrEmpty(json.step_config), inner?.json ?? {}])
    .flatMap((place) => proseKeys.flatMap((key) => place[key] ?? []))
    .toArray();
}

function languageOf(text: string): Language | undefined {
  const russian = text.match(/\p{Script=Cyrillic}{2,}/gu)?.length ?? 0;
  const english = text.match(/\p{Script=Latin}{2,}/gu)?.length ?? 0;
  if (russian + english === 0) return undefined;
  // Russian prose is full of English terms and placeholders, while English prose has next to no Russian words.
  return russian * 2 >= english ? 'ru' : 'en';
}

/** The language that a chain's steps are written in, or failing that its task. */
export function chainLanguage(chain: Chain, task: string): Language {
  const prose = proseOf(chain)
    .filter((text) => typeof text === 'string')
    .filter((text) => !/^Step -?\d+$/.test(text));
  return languageOf(prose.join(' ')) ?? languageOf(task) ?? 'en';
}
