// What the steps that work on data share in reading their sources.
import type { Json } from '../chain/json.ts';
import { parseReference } from '../chain/reference.ts';
import { finding, type Finding } from '../messages/findings/index.ts';
import type { StepContext } from './step-context.ts';
import type { CheckContext } from './step-type.ts';

export const lastEntry = '$history[-1]';

/** The source's value, where a bare word that names nothing stands for itself. */
export function valueOrWord(source: string, context: StepContext): Json {
  const value = context.resolveSource(source);
  return value === undefined ? source : value;
}

/** `uses` are the things that expect a bare result, which a history entry is not. One finding speaks for all. */
export function checkBareResult(source: string, uses: readonly string[], context: CheckContext): Finding[] {
  const [use] = uses;
  if (use === undefined || parseReference(source).kind !== 'history-entry') return [];
  const better = `$steps.${context.stepBehind(source) ?? 'N'}.result`;
  return [finding('history-entry-compared', { use, source, better })];
}
