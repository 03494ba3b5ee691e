// What the steps that work on data share in reading their sources.
import { objectOrEmpty } from '../chain/care.ts';
import { own, type Json } from '../chain/json.ts';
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
  if (use === undefined || !['history-entry', 'history'].includes(parseReference(source).kind)) return [];
  const better = `$steps.${context.stepBehind(source) ?? 'N'}.result`;
  return [finding('history-entry-compared', { use, source, better })];
}

const locatorName = /(^|[_-])(url|uri|href|link|address|endpoint|host|domain|path|filename|email|id)s?$/i;

/** An argument that names something, or has a fixed form, is spoilt by an entry's heading. Free text is not. */
export function checkArgumentSource(
  name: string,
  source: string,
  context: CheckContext,
  parameters: Json = {},
): Finding[] {
  const schema = objectOrEmpty(own(objectOrEmpty(objectOrEmpty(parameters).properties), name));
  const isExact =
    locatorName.test(name.replace(/([a-z])([A-Z])/g, '$1_$2')) ||
    ['format', 'pattern', 'enum'].some((key) => key in schema) ||
    ['number', 'integer', 'boolean'].some((type) => type === schema.type);
  return checkBareResult(source, isExact ? [name] : [], context);
}
