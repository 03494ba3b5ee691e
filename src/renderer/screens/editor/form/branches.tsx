import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listOrEmpty } from '../../../../main/chain/json.ts';
import { type Path } from '../../../../main/chain/editing/paths.ts';
import { Input, Select } from '../../../components/field.tsx';
import { useValue } from '../context.ts';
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

/** A condition as a test and its text, so that nobody has to know the shorthands. */
function Condition({ path, label }: { path: Path; label: string }): ReactNode {
  const { t } = useTranslation('editor');
  const [value, set] = useValue(path);
  const condition = typeof value === 'string' ? value : '';
  // An expression stays one while it is typed, even as it passes through a word such as "empty".
  const [expression, setExpression] = useState<string>();
  const test = expression === condition ? 'expression' : testOf(condition);
  const operand = condition.slice(conditionOf(test, '').length);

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
      {!isBare(test) && (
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
  return (
    <Block {...field}>
      {branches.map((_branch, index) => {
        const path = [...field.path, index];
        const label = t('branches.number', { number: index + 1 });
        return (
          <ItemRow key={index} path={path} label={label} onRemove={() => set(branches.toSpliced(index, 1))}>
            <div className={styles.branch}>
              <span>{t('branches.if')}</span>
              <Condition path={[...path, 'condition']} label={label} />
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
      <AddButton label={labelOf(field.name)} onAdd={() => set([...branches, { condition: 'contains:' }])} />
    </Block>
  );
}
