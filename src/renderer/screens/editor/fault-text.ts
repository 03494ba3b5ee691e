import type { TFunction } from 'i18next';
import type { Fault } from '../../../main/chain/faults.ts';
import type { editor } from '../../locales/editor.en.ts';

/** A fault is worded in English, for someone who reads the file. Beside a field, it is said more plainly. */
const wordings: [RegExp, keyof typeof editor.faults][] = [
  [/^(is required|must not be empty|must name a "module".*)$/, 'required'],
  [/^must be a list of at least one step/, 'noSteps'],
  [/^must be an object with a list of steps/, 'notChain'],
  [/^must be a whole number from 1, or "auto"/, 'workers'],
  [/^must be a whole number/, 'wholeNumber'],
  [/^must be a number/, 'number'],
  [/^must be (text|true or false|a list|an object)/, 'wrongKind'],
  [/^must be one of (.*), not/, 'oneOf'],
  [/^must be at least (\S+),/, 'atLeast'],
  [/^must be above (\S+),/, 'above'],
  [/^must be at most (\S+),/, 'atMost'],
  [/^must have a length of at least (\d+)/, 'tooFew'],
  [/^must name at least (one) evaluator/, 'required'],
  [/^must have 1 to (\d+) characters/, 'length'],
  [/^must not be above max_length/, 'aboveLongest'],
  [/^is required when the answer is sensitive/, 'secretNeedsKey'],
  [/^is required for/, 'required'],
  [/^is used by more than one step/, 'numberTaken'],
  [/^names step (\S+), which does not exist/, 'noSuchStep'],
  [/^form a cycle: (.*)/, 'cycle'],
  [/^puts step (\S+) in two groups/, 'twoGroups'],
];

export function faultText({ problem }: Fault, t: TFunction<'editor'>): string {
  const [pattern, key] = wordings.find(([candidate]) => candidate.test(problem)) ?? [/(.*)/s, 'other'];
  return t(`faults.${key}`, { value: pattern.exec(problem)?.[1] ?? '' });
}
