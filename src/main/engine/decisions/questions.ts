import { z } from 'zod';
import { refusedAs } from '../../chain/faults.ts';
import {
  anyJson,
  distinct,
  fields,
  notBlank,
  number,
  optional,
  pythonIdentifier,
  requiredProse,
} from '../../chain/fields.ts';

const probability = number(z.number().min(0).max(1));
const description = optional(z.string());

const whenPredicate = { type: ['predicate', 'noul'] };

const written = fields(
  {
    name: pythonIdentifier,
    type: z.enum(['predicate', 'choice', 'score', 'noul']),
    instructions: requiredProse,
    choices: z
      .array(fields({ value: notBlank, description }))
      .check(distinct('value'))
      .default([]),
    levels: z
      .array(fields({ label: notBlank, description }))
      .check(distinct('label'))
      .default([]),
    threshold: probability.default(0.5),
    min_confidence: optional(probability),
    fallback: optional(anyJson),
  },
  [
    'name',
    'type',
    'instructions',
    { key: 'choices', when: { type: ['choice'] } },
    { key: 'levels', when: { type: ['score'] } },
    { key: 'threshold', when: whenPredicate },
  ],
);

export type Question = z.output<typeof written>;
export type QuestionKind = Exclude<Question['type'], 'noul'>;

export const kindOf = ({ type }: Question): QuestionKind => (type === 'noul' ? 'predicate' : type);

/** The values of a choice, or the labels of a score. */
export const optionsOf = ({ choices, levels }: Question): string[] => [
  ...choices.map(({ value }) => value),
  ...levels.map(({ label }) => label),
];

const lists = [
  { key: 'choices', kind: 'choice', most: 255 },
  { key: 'levels', kind: 'score', most: 10 },
] as const;

function* faultsOf(question: Question): Generator<[keyof Question, ReturnType<typeof refusedAs>]> {
  const { type, min_confidence, fallback } = question;
  const kind = kindOf(question);
  const misplaced = refusedAs('fault-not-for-question', { type });
  for (const list of lists) {
    const { length } = question[list.key];
    if (list.kind !== kind && length > 0) yield [list.key, misplaced];
    if (list.kind === kind && (length < 2 || length > list.most))
      yield [list.key, refusedAs('fault-count-between', { least: 2, most: list.most })];
  }
  if (kind === 'predicate' && min_confidence !== null) yield ['min_confidence', misplaced];
  if (fallback === null) return;
  const allowed = { predicate: [true, false], choice: optionsOf(question), score: [] }[kind];
  if (kind === 'score') yield ['fallback', misplaced];
  else if (!allowed.some((value) => value === fallback)) {
    const found = JSON.stringify(fallback);
    yield ['fallback', refusedAs('fault-not-one-of', { values: allowed.join(', '), found })];
  }
}

export const questionSchema = written.superRefine((question, context) => {
  for (const [key, fault] of faultsOf(question)) context.addIssue({ code: 'custom', path: [key], ...fault });
});
