import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { chainedArms, type ChainedArms } from '../../../../main/chain/editing/branches.ts';
import { valueAt, withValue } from '../../../../main/chain/editing/paths.ts';
import { asStepNumber, stepsOf } from '../../../../main/chain/editing/steps.ts';
import { connect } from '../../../../main/chain/editing/structure.ts';
import type { JsonObject } from '../../../../main/chain/json.ts';
import { Button } from '../../../components/button.tsx';
import { Dialog, showDialog } from '../../../components/dialog.tsx';
import { Select } from '../../../components/field.tsx';
import { useEditor } from '../context.ts';
import type { FieldProps } from './frame.tsx';

const mostStepsListed = 500;

/** `fallback` is shown in a chain with too many steps to list. */
export function StepControl({
  form,
  path,
  name,
  label,
  fallback,
}: FieldProps & { label?: string; fallback: ReactNode }): ReactNode {
  const { t } = useTranslation('editor');
  const { session, forms, chain, scope, step: shown } = useEditor();
  const current = asStepNumber(valueAt(session.document, path));
  const isBranch = name === 'next_step' || name === 'default_step';
  const offered = stepsOf(chain).filter(
    ({ number }) =>
      number === current ||
      !shown ||
      (name === 'loop_back_to' ? number <= shown.number : number !== shown.number),
  );
  if (offered.length > mostStepsListed) return fallback;

  const apply = (edited: JsonObject): void =>
    session.editDocument((document) => withValue(document, scope, edited));

  /** Arms that were added in turn follow each other. So does a step that one branch merely jumps ahead to. */
  function askAboutArms(chained: JsonObject, { first, second, parted }: ChainedArms): void {
    const titles = { first: first.title, second: second.title };
    showDialog((close) => {
      const take = (edited: JsonObject) => (): void => {
        close();
        apply(edited);
      };
      return (
        <Dialog
          title={t('branches.chained', titles)}
          description={t('branches.chainedHelp', titles)}
          onClose={close}
          actions={<Button onClick={take(chained)}>{t('branches.keepChained')}</Button>}
          submit={{ label: t('branches.part'), run: take(parted) }}
        />
      );
    });
  }

  function choose(number: number | undefined): void {
    const inChain = path.slice(scope.length);
    const edited = withValue(chain, inChain, number);
    // An evaluation judges its input, whatever step it names, so the two change together.
    const inputPath = [...inChain.slice(0, -1), 'input_source'];
    if (name === 'evaluates_step' && valueAt(chain, inputPath) === `$steps.${current}.result`)
      return apply(withValue(edited, inputPath, `$steps.${number}.result`));
    if (!isBranch || !shown || number === undefined) return apply(edited);
    // A branch that did not wait for the choice could run before it is made.
    const joined = connect(edited, shown.number, number) ?? edited;
    const arms = chainedArms(joined, shown.number, number, forms);
    return arms ? askAboutArms(joined, arms) : apply(joined);
  }

  const isMissing = current !== undefined && !offered.some(({ number }) => number === current);
  const options = [
    ...(form.required && current !== undefined
      ? []
      : [{ value: '', label: t(form.required ? 'form.chooseStep' : 'form.noStep') }]),
    ...(isMissing ? [{ value: String(current), label: t('form.missingStep', { number: current }) }] : []),
    ...new Map(
      offered.map(({ number, title }) => [number, { value: String(number), label: `${number}. ${title}` }]),
    ).values(),
  ];
  return (
    <Select
      aria-label={label}
      options={options}
      value={String(current ?? '')}
      onChange={(chosen) => choose(chosen ? Number(chosen) : undefined)}
    />
  );
}
