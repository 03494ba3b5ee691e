import { z } from 'zod';
import { code, fields, integer, notBlank, optional, reference } from '../../chain/fields.ts';
import { isJsonObject, own, type Json } from '../../chain/json.ts';
import { blankSource } from '../../chain/step-traits.ts';
import { historyEntry } from '../history-entry.ts';
import { expressionHolds, itemDialect } from '../python/condition.ts';
import { reviewExpression } from '../python/expression/review.ts';
import { predicateFindings } from '../python/findings.ts';
import { readFloat } from '../python/numbers.ts';
import { resultText } from '../python/text.ts';
import { checkListSource, lastEntry } from '../sources.ts';
import type { StepContext } from '../step-context.ts';
import type { StepType } from '../step-type.ts';

const configSchema = fields(
  {
    source: reference.default(lastEntry),
    strategy: z.enum(['top_k', 'bottom_k', 'filter', 'random', 'weighted', 'all']).default('top_k'),
    count: integer(1).default(1),
    score_key: optional(code),
    predicate: optional(code),
    seed: optional(integer()),
    output_key: optional(notBlank),
    namespace: notBlank.default('default'),
  },
  [
    'source',
    'strategy',
    { key: 'count', when: { strategy: ['top_k', 'bottom_k', 'random', 'weighted'] } },
    { key: 'score_key', when: { strategy: ['top_k', 'bottom_k', 'weighted'] } },
    { key: 'predicate', when: { strategy: ['filter'] } },
  ],
);

type Config = z.output<typeof configSchema>;

const labels = { en: 'SELECTION', ru: 'ВЫБОР' };

function scoreOf(item: Json, key: string | null): number {
  const score = key !== null && isJsonObject(item) ? own(item, key) : item;
  if (typeof score === 'object') return 0;
  return (typeof score === 'string' ? readFloat(score) : Number(score)) || 0;
}

const ascending = (left: number, right: number): number => Number(left > right) - Number(left < right);

function sortedBy(items: Json[], rank: (item: Json) => number): Json[] {
  return items
    .map((item) => ({ item, rank: rank(item) }))
    .sort((left, right) => ascending(left.rank, right.rank))
    .map(({ item }) => item);
}

/** The items in the order of drawing. A seed that is made up is recorded, so a resume or a rerun draws the same. */
async function drawn(items: Json[], config: Config, context: StepContext): Promise<Json[]> {
  const seed =
    config.seed ??
    (await context.perform({ kind: 'draw', name: config.strategy, request: {} }, async () =>
      Math.floor(Math.random() * 2 ** 31),
    ));
  const { mersenne } = await import('pure-rand/generator/mersenne');
  const { uniformFloat64 } = await import('pure-rand/distribution/uniformFloat64');
  const generator = mersenne(seed);
  const shuffled = sortedBy(items, () => uniformFloat64(generator));
  if (config.strategy === 'random') return shuffled;
  // A race in which each item's time is exponential, at the rate of its score, orders them as drawing one by one does.
  return sortedBy(shuffled, (item) => {
    const score = scoreOf(item, config.score_key);
    return score > 0 ? -Math.log(1 - uniformFloat64(generator)) / score : Infinity;
  });
}

async function select(items: Json[], config: Config, context: StepContext): Promise<Json> {
  const { strategy, predicate, count } = config;
  if (strategy === 'all') return items;
  if (strategy === 'filter')
    return items.filter((item) => !predicate || expressionHolds(predicate, itemDialect(item)));
  const ordered =
    strategy === 'top_k' || strategy === 'bottom_k'
      ? sortedBy(items, (item) => scoreOf(item, config.score_key) * (strategy === 'top_k' ? -1 : 1))
      : await drawn(items, config, context);
  return count === 1 ? (ordered[0] ?? null) : ordered.slice(0, count);
}

export const selectionStep: StepType<{ step_config: Config }> = {
  traits: { family: 'flow', format: 13, stores: { keyIn: 'output_key', namespaceIn: 'namespace' } },
  blank: () => ({ step_config: { source: blankSource.data } }),
  schema: fields({ step_config: configSchema }),

  needs: ({
    own: {
      step_config: { source, namespace, output_key: key },
    },
  }) => ({
    references: [{ key: 'step_config.source', source }],
    writes: key === null ? [] : [{ action: 'write', namespace, key }],
  }),

  check: (
    {
      own: {
        step_config: { source, strategy, predicate },
      },
    },
    context,
  ) => [
    ...checkListSource('source', source, context),
    ...(strategy === 'filter' && predicate
      ? predicateFindings(predicate, reviewExpression(predicate, itemDialect(null)))
      : []),
  ],

  async run(step, context) {
    const config = step.own.step_config;
    const { namespace, output_key: key } = config;
    const value = await select([context.resolve(config.source) ?? []].flat(), config, context);
    const { language } = context.inputs;
    const result = resultText(value);
    return {
      result,
      data: value,
      entry: historyEntry(step, language, { label: `${labels[language]}: ${config.strategy}`, body: result }),
      changes: key === null ? [] : [{ action: 'write', namespace, key, value }],
    };
  },
};
