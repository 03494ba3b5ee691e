import { expect, test } from 'vitest';
import { chainForms } from '../../../src/main/app/editor/forms.ts';
import { renumber } from '../../../src/main/chain/editing/renumber.ts';

const chainWith = (number: number, conditions: string[]) => ({
  steps: [
    { number, aim: 'Read' },
    {
      number: 9,
      step_type: 'conditional',
      step_config: { branches: conditions.map((condition) => ({ condition })) },
    },
  ],
});

test('a step’s new number reaches the references in conditions, and no text in them', () => {
  const conditions = (number: number) => [
    `equals:$steps.${number}.result`,
    `value > $steps.${number}.result_data.limit or '$steps.1.result' in value`,
    'contains:see $steps.1.result',
  ];
  const renumbered = renumber(
    chainWith(1, conditions(1)),
    (number) => (number === 1 ? 2 : number),
    chainForms(),
  );
  expect(renumbered).toEqual(chainWith(2, conditions(2)));
});
