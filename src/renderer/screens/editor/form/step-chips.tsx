import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listOrEmpty } from '../../../../main/chain/json.ts';
import { asStepNumber, findStep, stepsOf } from '../../../../main/chain/editing/steps.ts';
import { unfollowable } from '../../../../main/chain/editing/structure.ts';
import { Button } from '../../../components/button.tsx';
import { Picker } from '../../../components/picker.tsx';
import { stepTypeIcon } from '../../../components/steps/step-types.tsx';
import { useEditor, useValue } from '../context.ts';
import styles from './form.module.css';
import { Block, type FieldProps } from './frame.tsx';
import { useWording } from '../../../components/steps/wording.ts';

/** A list of steps. As dependencies, it offers none that would make a circle. */
export function StepChips({ form: _form, ...field }: FieldProps): ReactNode {
  const { t } = useTranslation(['editor', 'common']);
  const { label } = useWording();
  const { chain, step } = useEditor();
  const [value, set] = useValue(field.path);
  const list = listOrEmpty(value);
  const numbers = list.map(asStepNumber);
  const barred = step && field.name === 'dependencies' ? unfollowable(chain, step.number) : undefined;
  const options = stepsOf(chain)
    .filter(({ number }) => !numbers.includes(number) && !barred?.has(number))
    .map(({ number, title, type }) => ({
      value: String(number),
      label: `${number}. ${title}`,
      icon: stepTypeIcon(type),
    }));
  return (
    <Block {...field} whole>
      <div className={styles.chips}>
        {numbers.map((number, index) => {
          const named = findStep(chain, number);
          const text = named ? `${number}. ${named.title}` : t('form.missingStep', { number: number ?? '?' });
          return (
            <span key={index} className={styles.chip}>
              <span>{text}</span>
              <button
                type="button"
                aria-label={t('form.remove', { label: text })}
                onClick={() => set(list.toSpliced(index, 1))}
              >
                <X />
              </button>
            </span>
          );
        })}
        {barred && list.length === 0 && <span className={styles.quiet}>{t('form.startsFirst')}</span>}
        {options.length > 0 && (
          <Picker
            label={t('form.findStep')}
            options={options}
            onPick={(number) => set([...list, Number(number)])}
          >
            <Button
              variant="ghost"
              size="sm"
              icon={Plus}
              aria-label={t('form.addTo', { label: label(field.name, field.owner) })}
            >
              {t('common:add')}
            </Button>
          </Picker>
        )}
      </div>
    </Block>
  );
}
