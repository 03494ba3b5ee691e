import type { Step } from '../chain/chain.ts';
import type { JsonObject } from '../chain/json.ts';
import { reasonOf, RepriseError } from '../messages/errors/index.ts';
import { note } from '../messages/notes/index.ts';
import { faultOf, PythonError } from './python/errors.ts';
import { translatePattern } from './python/pattern.ts';
import { jsonText, strip, words } from './python/text.ts';
import type { StepContext } from './step-context.ts';

type Scorer = (result: string, field: string, context: StepContext) => number | Promise<number>;

const toolSeconds = 30;

const folded = (text: string): string => strip(text).toLowerCase();

function comparison(
  holds: (result: string, expected: string, context: StepContext) => boolean | Promise<boolean>,
): { field: string; score: Scorer } {
  return {
    field: 'expected',
    score: async (result, expected, context) =>
      Number(expected !== '' && (await holds(result, expected, context))),
  };
}

async function matches(result: string, pattern: string, { ports, signal }: StepContext): Promise<boolean> {
  if (faultOf(() => translatePattern(pattern)) instanceof PythonError) return false;
  return (await ports.patterns.test(translatePattern(pattern), [result], signal)).includes(true);
}

async function toolScore(result: string, name: string, context: StepContext): Promise<number> {
  if (!context.findTool(name)) throw new RepriseError('metric-tool-unknown', { name });
  const value = await context.callTool(name, { text: result }, toolSeconds);
  if (typeof value === 'boolean' || Number.isFinite(value)) return Number(value);
  throw new RepriseError('metric-no-number', { name, value: jsonText(value).slice(0, 80) });
}

/** Each type of metric, with the key that it needs. */
export const metricTypes = new Map<unknown, { field?: string; score: Scorer }>([
  ['exact_match', comparison((result, expected) => strip(result) === strip(expected))],
  ['case_insensitive_match', comparison((result, expected) => folded(result) === folded(expected))],
  ['contains', comparison((result, expected) => folded(result).includes(folded(expected)))],
  ['regex_match', comparison(matches)],
  ['word_count', { score: (result: string) => words(result).length }],
  ['tool', { field: 'tool_name', score: toolScore }],
]);

export function metricName({ name, tool_name, type }: JsonObject): string {
  return [name, tool_name, type].find((key): key is string => typeof key === 'string' && key !== '') ?? '?';
}

async function score(metric: JsonObject, result: string, context: StepContext): Promise<number> {
  const type = metricTypes.get(metric.type);
  if (!type) throw new RepriseError('metric-type-unknown', { type: jsonText(metric.type ?? null) });
  const field = type.field ? metric[type.field] : '';
  if (typeof field !== 'string') throw new RepriseError('metric-needs-text', { field: type.field ?? '' });
  return type.score(result, field, context);
}

/** The step's scores by name. A metric that cannot be had is left out with a note, and never fails the step. */
export async function scoreResult(
  step: Step,
  result: string,
  context: StepContext,
): Promise<Record<string, number>> {
  const scores = new Map<string, number>();
  for (const metric of result ? step.metrics : []) {
    const name = metricName(metric);
    try {
      scores.set(name, await score(metric, result, context));
    } catch (error) {
      context.signal.throwIfAborted();
      context.note(note('metric-left-out', { name, reason: reasonOf(error) }));
    }
  }
  return Object.fromEntries(scores);
}
