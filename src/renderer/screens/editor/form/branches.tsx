import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { spelledInTests } from '../../../../main/chain/data-shape.ts';
import { testedValues } from '../../../../main/chain/editing/branches.ts';
import { listOrEmpty } from '../../../../main/chain/json.ts';
import { valueAt, type Path } from '../../../../main/chain/editing/paths.ts';
import { Input, Select } from '../../../components/field.tsx';
import { useEditor, useValue } from '../context.ts';
import { Control } from './controls.tsx';
import styles from './form.module.css';
import { AddButton, Block, ItemRow, type FieldProps } from './frame.tsx';
import { useWording } from '../../../components/steps/wording.ts';

const tests = [
  'contains',
  'equals',
  'startswith',
  'endswith',
  'matches',
  'empty',
  'nonempty',
  'expression',
] as const;
type Test = (typeof tests)[number];

const isBare = (test: Test): boolean => test === 'empty' || test === 'nonempty';

function conditionOf(test: Test, operand: string): string {
  if (test === 'expression') return operand;
  return isBare(test) ? test : `${test}:${operand}`;
}

const testOf = (condition: string): Test =>
  tests.find((test) => (isBare(test) ? condition === test : condition.startsWith(conditionOf(test, '')))) ??
  'expression';

type Choice = { value: string; label: string };

/** The real values of a yes-or-no field, or of one with a list of values. */
function useChoices(): Choice[] {
  const { t } = useTranslation('common');
  const { chain, step, forms } = useEditor();
  return ((step && testedValues(chain, step, forms)) ?? []).map((value) => ({
    value: spelledInTests(value),
    label: typeof value === 'boolean' ? t(value ? 'yes' : 'no') : String(value),
  }));
}

/** A condition as a test and its text, so that nobody has to know the shorthands. */
function Condition({ path, label, choices }: { path: Path; label: string; choices: Choice[] }): ReactNode {
  const { t } = useTranslation('editor');
  const [value, set] = useValue(path);
  const condition = typeof value === 'string' ? value : '';
  // An expression stays one while it is typed, even as it passes through a word such as "empty".
  const [expression, setExpression] = useState<string>();
  const test = expression === condition ? 'expression' : testOf(condition);
  const operand = condition.slice(conditionOf(test, '').length);
  const isChosen = test === 'equals' && choices.length > 0;

  function change(nextTest: Test, text: string, how?: 'typed'): void {
    setExpression(nextTest === 'expression' ? text : undefined);
    set(conditionOf(nextTest, text), how);
  }

  return (
    <div className={styles.pair}>
      <Select
        aria-label={t('branches.test', { label })}
        value={test}
        options={tests.map((one) => ({ value: one, label: t(`branches.${one}`) }))}
        onChange={(chosen) => change(chosen, operand)}
      />
      {isChosen && (
        <Select
          aria-label={t('branches.operand', { label })}
          value={operand}
          options={
            choices.some((one) => one.value === operand)
              ? choices
              : [
                  {
                    value: operand,
                    label: operand ? t('branches.impossible', { operand }) : t('form.choose'),
                  },
                  ...choices,
                ]
          }
          onChange={(chosen) => change(test, chosen)}
        />
      )}
      {!isBare(test) && !isChosen && (
        <Input
          mono={test === 'expression' || test === 'matches'}
          aria-label={t('branches.operand', { label })}
          placeholder={test === 'expression' ? 'len(value) > 100' : t('branches.text')}
          value={operand}
          onChange={({ target }) => change(test, target.value, 'typed')}
        />
      )}
    </div>
  );
}

export function Branches({ form: _form, ...field }: FieldProps): ReactNode {
  const { t } = useTranslation('editor');
  const { label: labelOf } = useWording();
  const [value, set] = useValue(field.path);
  const branches = listOrEmpty(value);
  const choices = useChoices();
  const untested = choices
    .map((one) => conditionOf('equals', one.value))
    .find((condition) => !branches.some((branch) => valueAt(branch, ['condition']) === condition));
  return (
    <Block {...field}>
      {branches.map((_branch, index) => {
        const path = [...field.path, index];
        const label = t('branches.number', { number: index + 1 });
        return (
          <ItemRow key={index} path={path} label={label} onRemove={() => set(branches.toSpliced(index, 1))}>
            <div className={styles.branch}>
              <span>{t('branches.if')}</span>
              <Condition path={[...path, 'condition']} label={label} choices={choices} />
              <span>{t('branches.goTo')}</span>
              <Control
                form={{ kind: 'step-number', required: true }}
                path={[...path, 'next_step']}
                name="next_step"
                label={t('branches.target', { label })}
              />
            </div>
          </ItemRow>
        );
      })}
      <AddButton
        label={labelOf(field.name)}
        onAdd={() =>
          set([...branches, { condition: untested ?? (choices.length > 0 ? 'equals:' : 'contains:') }])
        }
      />
    </Block>
  );
}
